"""Writes out a small game, so that `page/site/graph.js` can follow it before Python has loaded.

A position's key is the mover's cells, "/" and the other side's, as numbers. Only one of its images
under the board's symmetries is listed. Its row has these parts, with spaces between:

    for each empty cell, the character that stands for the move's place among the `effects`
    for the mover and the other side, which of its marks vanishes next, or "-"
    for each level, the empty cells that it chose there

A level's choices are samples, and are taken only where its own earlier choices can lead.
"""

import json
from collections.abc import Iterable
from typing import Any

from tictacflow.coach import Computer
from tictacflow.core import Cell, Game, Labels, Mark, Match, Outcome, Player, Position, Rules
from tictacflow.core.game import DEFAULT_MAX_MOVES, REPETITIONS
from tictacflow.core.geometry import symmetries
from tictacflow.core.levels import AUTO, LADDER, Auto
from tictacflow.core.match import keeps_marks, points
from tictacflow.service import limits
from tictacflow.service.messages import Json
from tictacflow.service.session import views
from tictacflow.service.session.session import Session
from tictacflow.service.wording import levels, results, words
from tictacflow.support.text import sentence

GAMES = ("flow", "classic", "vanish")

_OPENING_MARKS, _OPENING_SAMPLES = 3, 6  # So that games don't all begin alike.


def graph_of(name: str) -> Json:
    """Return all that the page needs to play matches of a game."""
    rules = Rules.parse(name)
    graph = _Graph(rules)
    choices = [graph.choices(level) for level in LADDER]
    rows = {
        key: " ".join([graph.rows[key], *(chosen.get(key, "") for chosen in choices)])
        for key in sorted(graph.rows)
    }
    return {
        "cells": rules.cells,
        "symmetries": graph.symmetries,
        "ordered": bool(rules.style),
        "positions": rows,
        "effects": [json.loads(effect) for effect in graph.effects],
        "endings": [json.loads(ending) for ending in graph.endings],
        # A board alone can't say what happens at these, so there the page waits for Python.
        "limits": {
            "repetitions": REPETITIONS,
            "moves": DEFAULT_MAX_MOVES,
            "games": limits.GAMES_PER_MATCH,
        },
        "levels": _levels(),
        "hint_level": LADDER.index("best"),
        "points": {
            result: points(Outcome(winner, "resignation"), Mark.X)
            for result, winner in (("win", Mark.X), ("draw", None), ("loss", Mark.O))
        },
        "first_views": _first_views(rules),
        "next_games": _next_games(rules),
        "sentences": _sentences(rules),
    }


class _Graph:
    """Every position in which there is a move to make."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.symmetries = rules, symmetries(rules)
        self.rows: dict[str, str] = {}
        self.effects: dict[str, int] = {}
        self.endings: dict[str, int] = {}
        self._numbers = {cell: number for number, cell in enumerate(rules.cells)}
        self._positions: dict[str, Position] = {}
        self._next: dict[str, dict[Cell, str | None]] = {}  # None if the move ends the game.
        self._known_endings: dict[tuple[Any, ...], list[int]] = {}
        self._waiting: list[str] = []
        self._start = self._add(rules.start())
        while self._waiting:
            self._expand(self._waiting.pop())

    def choices(self, level: str) -> dict[str, str]:
        """Return a level's choices, playing either side. Those of `best` are the hints too."""
        computer, chosen = Computer(level, seed=0), {}
        waiting = list(self.rows) if level == "best" else [self._start, *self._after(self._start)]
        while waiting:
            if (key := waiting.pop()) in chosen:
                continue
            position, moves = self._positions[key], self._next[key]
            is_opening = len(self.rules.cells) - len(moves) <= _OPENING_MARKS
            cells = [computer(position) for _ in range(_OPENING_SAMPLES if is_opening else 1)]
            chosen[key] = "".join(sorted(str(list(moves).index(cell)) for cell in cells))
            waiting += [it for cell in cells for it in self._after(moves[cell])]
        return chosen

    def _after(self, key: str | None) -> list[str]:
        return [it for it in self._next[key].values() if it] if key else []

    def _add(self, position: Position) -> str:
        sides = [
            self._as_numbers(position.marks(it)) for it in (position.turn, position.turn.other)
        ]
        key, symmetry = min((self._key(sides, it), it) for it in self.symmetries)
        if key not in self._positions:
            self._positions[key] = self._image(position, symmetry)
            self._waiting.append(key)
        return key

    def _as_numbers(self, cells: Iterable[Cell]) -> list[int]:
        return [self._numbers[cell] for cell in cells]

    def _key(self, sides: list[list[int]], symmetry: tuple[int, ...]) -> str:
        images = ([str(symmetry[number]) for number in side] for side in sides)
        return "/".join("".join(it if self.rules.style else sorted(it)) for it in images)

    def _image(self, position: Position, symmetry: tuple[int, ...]) -> Position:
        x, o = (
            [self.rules.cells[symmetry[number]] for number in self._as_numbers(position.marks(it))]
            for it in Mark
        )
        return self.rules.position(x, o, position.turn)

    def _expand(self, key: str) -> None:
        position, effects = self._positions[key], ""
        self._next[key] = {}
        for cell in position.legal_moves:
            assert position[cell] is None, "the page takes the empty cells for the moves"
            after = position.play(cell)
            self._next[key][cell] = None if after.outcome else self._add(after)
            effects += chr(ord("0") + _place(self._effect(position, cell, after), self.effects))
        fading = "".join(
            str(position.marks(mark).index(cell)) if (cell := position.vanishing(mark)) else "-"
            for mark in (position.turn, position.turn.other)
        )
        self.rows[key] = f"{effects} {fading}"

    def _effect(self, position: Position, cell: Cell, after: Position) -> Json:
        """Say which of the mover's marks `goes`, and how the game ends in each image."""
        ours, kept = position.marks(position.turn), after.marks(position.turn)
        goes = next((at for at, mark in enumerate(ours) if mark not in kept), None)
        if not after.outcome:
            return {"goes": goes, "endings": None}
        # Of two lines made at once the first on the board is named, and that differs by image.
        kind = frozenset(kept), cell, after.outcome.reason
        if kind not in self._known_endings:
            self._known_endings[kind] = [self._ending(position, cell, it) for it in self.symmetries]
        return {"goes": goes, "endings": self._known_endings[kind]}

    def _ending(self, position: Position, cell: Cell, symmetry: tuple[int, ...]) -> int:
        """Describe the end of the game on the board that `symmetry` takes to this position."""
        inverse = tuple(symmetry.index(number) for number in range(len(symmetry)))
        game = Game(self.rules, start=self._image(position, inverse))
        game.play(self.rules.cells[inverse[self._numbers[cell]]])
        labels, outcome = Labels(self.rules), game.outcome
        assert outcome
        ending = {
            "mover_wins": outcome.winner is position.turn,
            "reason": outcome.reason,
            "line": outcome.line,
            "headline": results.headline(game, labels, dict.fromkeys(Mark, "{name}")),
            "detail": sentence(results.ending(game, labels)),
        }
        return _place(ending, self.endings)


def _place(value: Json, table: dict[str, int]) -> int:
    return table.setdefault(json.dumps(value), len(table))


def _levels() -> Json:
    """For each level, its place on the ladder; for `auto`, also what follows a game."""
    table: Json = {
        level: {"place": place, "title": levels.short_title(level)}
        for place, level in enumerate(LADDER)
    }
    for auto in (Auto(n + 1, climbs) for n in range(len(LADDER)) for climbs in (True, False)):
        states = {"playing": auto, "won": auto.after(True), "not_won": auto.after(False)}
        table[str(auto)] = table[auto.level] | {
            "auto": {
                when: {"now": str(auto), "next": str(it), "change": levels.change_between(auto, it)}
                for when, it in states.items()
            }
        }
    return table | {AUTO: table[str(Auto())]}


def _first_marks(rules: Rules) -> list[Mark]:
    return list(Mark) if keeps_marks(rules) else [Mark.X]


def _first_views(rules: Rules) -> Json:
    """For each opponent and mark, a new match under the default names."""
    sessions = {
        (mark, other): Session.of(Match(rules, "", other, mark=mark), Labels(rules))
        for mark in _first_marks(rules)
        for other in (Player(""), Player("", AUTO))
    }
    return {
        f"{session.opponent} {mark}": views.of_session(session) | {"updated": None}
        for (mark, _), session in sessions.items()
    }


def _next_games(rules: Rules) -> Json:
    """From the mark that began a game and the seat that had X, the same for the game after it."""
    table = {}
    for mark in _first_marks(rules):
        session = Session.of(Match(rules, "", "", mark=mark), Labels(rules))
        for _ in session.seats:
            before = f"{session.match.game.first} {session.holder(Mark.X)}"
            session.act(0, "resign")
            session.act(0, "rematch")
            view = views.of_session(session)
            table[before] = {"first": view["first"], "holders": view["holders"]}
    return table


def _sentences(rules: Rules) -> Json:
    """Have each sentence built with names in braces for the page to fill."""
    return {
        "your_turn": views.YOUR_TURN,
        "turn": words.turn_of("{name}"),
        "thinking": words.turn_of("{name}", thinking=True),
        "to_move": words.to_move("{side}", None),
        "to_move_and_vanish": words.to_move("{side}", "{cell}"),
        "played": words.played("{name}", "{cell}", "{side}", None),
        "played_and_vanished": words.played("{name}", "{cell}", "{side}", "{emptied}"),
        "new_game": words.new_game("{number}"),
        "score": words.score_of({"{first}": "{first_points}", "{second}": "{second_points}"}),
        "took_back_one": words.undone(words.taken_back(["{latest}"], Labels(rules))),
        "took_back_two": words.undone(words.taken_back(["{earlier}", "{latest}"], Labels(rules))),
        "hint": words.suggestion("{cell}"),
    }
