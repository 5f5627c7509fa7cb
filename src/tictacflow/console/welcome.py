"""Before the first move: which game, which opponent, the welcome, the names and the marks."""

from tictacflow.console.cells import has_digits, how_to_type
from tictacflow.console.scene import Controls, Key, Menu, Scene, line
from tictacflow.console.terminal import Quit, Terminal, choose
from tictacflow.core import Labels, Mark, Match, Position, Rules
from tictacflow.core.game import is_set_up
from tictacflow.core.levels import AUTO, LADDER, number_of
from tictacflow.core.match import keeps_marks
from tictacflow.core.position import parse_start
from tictacflow.core.rules import describe
from tictacflow.service import catalog
from tictacflow.service.wording import levels, words

_WORDS = {
    "undo": "take back the last move",
    "hint": "ask for a good move, and why",
    "review": "see which moves changed the result",
    "pass": "let the other player move",
    "draw": "offer a draw",
    "resign": "give up this game",
    "rules": "read the rules again",
    "help": "show this again",
    "quit": "stop; the match is saved",
}
_FRIEND, _RESUME = "friend", "resume"
_OPPONENTS = {
    _FRIEND: "Two people play at this keyboard.",
    **catalog.LEVEL_SENTENCES,
    AUTO: levels.AUTO_SENTENCE,
}
_TITLES = {"classic": "Noughts and crosses", "flow": "Tic-Tac-Flow", "gomoku": "Gomoku"}
_MARKS = {
    **dict.fromkeys(("x", "cross", "crosses"), Mark.X),
    **dict.fromkeys(("o", "0", "nought", "noughts", "naught"), Mark.O),
}
_MENU_KEYS = Key("enter", "", "Begin"), Key("escape", "quit", "Quit")
_MARK_KEYS = Key("x", "x", "Cross"), Key("o", "o", "Nought"), Key("enter", "x")


def ask_what_to_play(
    terminal: Terminal, unfinished: Match | None
) -> tuple[Position, str | None] | None:
    """Return the start and the computer's level, or None to go on with the unfinished match."""
    games = _numbered(catalog.SENTENCES)

    def read(typed: str) -> Position | None:
        if typed.lower() == "quit":
            raise Quit
        is_resumed = unfinished and typed.lower() == _RESUME
        return None if is_resumed else parse_start(games.get(typed, typed))

    if terminal.is_screen:
        menu = _menu(unfinished)
        prompt = "Which game? Choose, or type a name such as 5x5k4:"
        start = terminal.ask(prompt, read, Controls(_MENU_KEYS, menu=menu))
        opponent = menu.opponent
    else:
        terminal.say("Tic-Tac-Flow", style="bold")
        _list(terminal, catalog.SENTENCES)
        start = terminal.ask("Which game? (Enter for flow)", read)
        opponent = _ask_opponent(terminal)
    return (start, None if opponent == _FRIEND else opponent) if start else None


def title_of(rules: Rules) -> str:
    """Return the heading for a match."""
    return _TITLES.get(rules.name, f"Tic-Tac-Flow: {rules.name}")


def introduce(terminal: Terminal, match: Match, labels: Labels) -> None:
    """State the rules and how to play."""
    title, rules = title_of(match.rules), rules_of(match)
    if terminal.is_screen:
        notes = [row for sentence in rules for row in (line(sentence), [])]
        terminal.show(Scene(match.game.position, labels, None, notes, title))
        return
    terminal.say()
    terminal.say(title, style="bold")
    for sentence in rules:
        terminal.explain(sentence)
    terminal.explain(how_to_type(labels), "dim")
    terminal.explain(f"You can also type: {', '.join(_words(match.rules))}.", "dim")
    terminal.say()


def rules_of(match: Match) -> list[str]:
    """Say how a game is won and drawn, and how the match is scored."""
    rules, max_moves = match.rules, match.game.max_moves
    told = list(filter(None, [*describe(rules), catalog.of_rules(rules)["note"]]))
    draws = ["when a position stands for the third time"] if rules.style else []
    draws += [f"after {max_moves} moves"] if max_moves else []
    if draws:
        told.append(f"A game is drawn {', or '.join(draws)}.")
    if match.rounds[-1].opening:
        starts = catalog.SWAP2_SENTENCE
    elif is_set_up(match.game):
        starts = "Every game starts from the same position, and you swap sides."
    else:
        starts = (
            "You take turns to start." if keeps_marks(rules) else "X starts; you swap each game."
        )
    return [*told, f"A win earns 2 points, and a draw 1 each. {starts}"]


def show_help(terminal: Terminal, labels: Labels) -> None:
    """List what may be typed, and what the signs on the board mean."""
    for word in _words(labels.rules):
        terminal.say((f"{word:<8}", "bold"), _WORDS[word])
    terminal.explain(how_to_type(labels))
    if has_digits(labels.rules):
        terminal.explain("One digit will do too: 1 to 9, in the order that you read.")
    fading = "(x) vanishes next, " if labels.rules.style else ""
    terminal.explain(f"[X] is the last move, {fading}and *X* is in the winning line.")


def ask_mark(terminal: Terminal, match: Match) -> Mark:
    """Ask which mark the first player wants."""
    return terminal.ask(
        f"{words.who(match.players[0])}, nought or cross? (o/x)",
        lambda typed: choose(typed, _MARKS, "o for nought or x for cross"),
        Controls(_MARK_KEYS),
    )


def _words(rules: Rules) -> list[str]:
    return [word for word in _WORDS if word != "pass" or catalog.offers_pass(rules)]


def _menu(unfinished: Match | None) -> Menu:
    games = dict(catalog.SENTENCES)
    if unfinished:
        told = f"Go on with {unfinished.rules.name}. {words.score(unfinished)}."
        games = {_RESUME: told, **games}
    opponents = {name: _OPPONENTS[name] for name in (_FRIEND, AUTO)}
    for level in LADDER:
        opponents[level] = f"Level {number_of(level)} of 10. {_OPPONENTS.get(level, '')}"
    return Menu(games, opponents)


def _ask_opponent(terminal: Terminal) -> str:
    _list(terminal, _OPPONENTS)
    answers = _numbered(_OPPONENTS) | {"human": _FRIEND, "computer": "medium"}
    answers |= {f"level {number_of(level)}": level for level in LADDER}
    expected = f"one of {', '.join(_OPPONENTS)}, or level 1 to level 10"
    return terminal.ask(
        "Which opponent? (Enter for a friend)", lambda typed: choose(typed, answers, expected)
    )


def _list(terminal: Terminal, entries: dict[str, str]) -> None:
    terminal.say()
    for number, (name, meaning) in enumerate(entries.items(), start=1):
        terminal.say(f" {number} ", (f"{name:<9}", "bold"), (meaning, "dim"))
    terminal.say()


def _numbered(entries: dict[str, str]) -> dict[str, str]:
    """Return the entry for each answer: its name, its number, or Enter for the first."""
    numbers = {str(number): name for number, name in enumerate(entries, start=1)}
    return {"": next(iter(entries)), **numbers, **{name: name for name in entries}}
