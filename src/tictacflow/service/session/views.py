"""A match as a page is told of it. Players and spectators get the same, so it holds no secret."""

from collections.abc import Collection
from dataclasses import asdict, replace

from tictacflow.core import Mark, Player
from tictacflow.core.game import game_after
from tictacflow.core.match import points
from tictacflow.records import Record
from tictacflow.service import boards, catalog, links
from tictacflow.service.messages import Json
from tictacflow.service.session.session import Session
from tictacflow.service.wording import results, words
from tictacflow.support.text import sentence

_ACTION_TITLES = {
    "pass": "Pass",
    "play_x": "Play X",
    "play_o": "Play O",
    "place_two": "Place two more",
}


def of_ply(session: Session, number: int, ply: int) -> Json:
    """Describe the game with this number, from 0, as it stood after `ply` moves."""
    match, labels = session.match, session.labels
    played = match.games[number]
    game = played if ply == len(played.moves) else game_after(played, ply)
    position, outcome = game.position, game.outcome
    holders = {mark: session.holder(mark, number) for mark in Mark}
    if outcome:
        names = {mark: _who(session, seat) for mark, seat in holders.items()}
        headline = results.headline(game, labels, names)
        detail = sentence(results.ending(game, labels))
    else:
        headline = f"Move {ply} of {len(played.moves)}" if ply else "The start"
        detail = f"{_who(session, holders[position.turn])} to move, as {position.turn}."
    told = words.last_move(match, number, ply, position, labels) if ply else f"Game {number + 1}."
    link = None
    if session.allows_study or played.outcome:
        players = {mark: Player(match.player(mark, number).name) for mark in Mark}
        record, opening = Record(game, players), match.rounds[number].opening
        if opening and ply >= len(opening.stones):
            record = replace(record, swap2=opening)
        link = links.to_link(record)
    return {
        "game": number,
        "ply": ply,
        "moves": played.moves,
        "first": game.first,
        "holders": holders,
        **boards.of_position(position, outcome),
        "headline": headline,
        "detail": detail,
        "last_move": told,
        "vanished": words.vanished(game, ply, position),
        "link": link,
        "labels": boards.of_labels(labels),
    }


def of_session(
    session: Session, online: Collection[int | None] = (), trouble: str | None = None
) -> Json:
    """Describe a match as it is now. `trouble` says why the computer hasn't answered."""
    match, game = session.match, session.match.game
    view = of_ply(session, len(match.games) - 1, len(game.moves))
    if session.finished:
        view["headline"], view["detail"] = words.overall(match), f"{words.score(match)}."
    elif not game.outcome:
        view["headline"] = _whose_turn(session)
        opening = match.opening and words.opening_task(match)
        view["detail"] = opening or boards.to_move(game.position, session.labels)
    players = [
        _of_player(session, seat, total, view["headline"], seat in online)
        for seat, total in enumerate(match.score.values())
    ]
    first, second = (player["points"] for player in players)
    view |= {
        "revision": session.revision,
        "rules": catalog.of_rules(match.rules),
        "opponent": session.opponent,
        "players": players,
        "results": _results(session),
        "leader": None if first == second else int(second > first),
        "offer": asdict(session.offer) if session.offer else None,
        "offer_text": session.offer_text(None),
        "awaits_friend": session.awaits_friend,
        "allows_study": session.allows_study,
        "thinking": session.computer_due is not None,
        "trouble": trouble,
        "finished": session.finished,
        "mover": session.mover,
        "swap2": match.opening is not None,
        "news": _news(session),
        "score": f"{words.score(match)}.",
        "updated": session.updated,
        "empty": session.is_empty,
        "action_titles": {
            action: _ACTION_TITLES[action]
            for player in players
            for action in player["actions"]
            if action in _ACTION_TITLES
        },
    }
    view["spoken"] = _spoken(session, view)
    return view


def _of_player(session: Session, seat: int, total: int, headline: str, online: bool) -> Json:
    player = session.match.players[seat]
    in_play = session.match.game.outcome is None and session.computer_due is None
    is_ours = in_play and session.opponent != "local" and session.mover == seat
    return {
        "name": player.name,
        "level": player.level,
        "points": total,
        "online": online,
        "may_move": session.may_move(seat),
        "actions": session.actions(seat),
        "title": "Friend" if _is_invited(session, seat) else player.name,
        "headline": "Your turn" if is_ours else headline,
        "offer_text": session.offer_text(seat),
    }


def _whose_turn(session: Session) -> str:
    computer = session.computer_due
    if computer is not None:
        return f"{_who(session, computer)} is thinking"
    return f"{_who(session, session.mover)}\N{RIGHT SINGLE QUOTATION MARK}s turn"


def _results(session: Session) -> list[list[int]]:
    """Return both players' points from each finished game."""
    earnings = []
    for number, game in enumerate(session.match.games):
        if game.outcome:
            earned = [points(game.outcome, mark) for mark in Mark]
            earnings.append(earned[::-1] if session.holder(Mark.X, number) else earned)
    return earnings


def _news(session: Session) -> str:
    """A friend may have been away when the last game ended, so it is told until both have moved."""
    match = session.match
    begun = len(match.games) > 1 and not match.game.outcome
    both_have_moved = len(match.game.moves) > 1 and not match.opening
    if session.opponent == "friend" and begun and not both_have_moved:
        last = len(match.games) - 1
        return (
            f"Game {last}: {words.result(match, last - 1, session.labels)}. {session.news}".strip()
        )
    return session.news


def _spoken(session: Session, view: Json) -> str:
    if session.offer:
        return session.offer_text(None)
    told = [view["news"] or ("" if session.finished else view["last_move"])]
    told += [f"{view['headline']}.", view["detail"]]
    told += [view["score"]] if view["outcome"] and not session.finished else []
    return " ".join(told).strip()


def _is_invited(session: Session, seat: int) -> bool:
    return seat == 1 and session.awaits_friend


def _who(session: Session, seat: int) -> str:
    return "Friend" if _is_invited(session, seat) else words.who(session.match.players[seat])
