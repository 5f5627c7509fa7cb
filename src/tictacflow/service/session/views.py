"""A match as a page is told of it. Players and spectators get the same, so it holds no secret.

Each viewer chooses between marks and stones. So where a game can be shown with stones,
`with_stones` holds the view's sentences again, with the sides called by their colours.
"""

from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from functools import partial

from tictacflow.core import PASS, Game, Labels, Mark, Match, Player
from tictacflow.core.game import game_after, is_set_up
from tictacflow.core.match import auto_after, level_now, points
from tictacflow.records import Record
from tictacflow.service import boards, catalog, links
from tictacflow.service.messages import Json
from tictacflow.service.session.by_message import MessageSession
from tictacflow.service.session.session import Session
from tictacflow.service.wording import levels, results, words
from tictacflow.support.text import sentence

YOUR_TURN = "Your turn"


def of_ply(session: Session, number: int, ply: int) -> Json:
    """Describe the game with this number, from 0, as it stood after `ply` moves."""
    played = session.match.games[number]
    game = played if ply == len(played.moves) else game_after(played, ply)
    sentences = _in_each_look(session, partial(_sentences_of_ply, session, number, game))
    return _of_game(session, number, game) | sentences


def of_session(
    session: Session, online: Collection[int | None] = (), trouble: str | None = None
) -> Json:
    """Describe a match as it is now. `trouble` says why the computer hasn't answered."""
    match = session.match
    view = _of_game(session, len(match.games) - 1, match.game)
    view |= _in_each_look(session, partial(_sentences_of_session, session))
    players = [
        _of_player(session, seat, total, view["headline"], seat in online)
        for seat, total in enumerate(match.score.values())
    ]
    first, second = (player["points"] for player in players)
    if isinstance(session, MessageSession):
        seat = session.thread.seat
        view["message"] = {"seat": seat, "link": session.link, "unsent": session.has_unsent}
        players[seat]["headline"] = _what_is_due(session) or view["headline"]
    if levels.warning(match):
        view["suggests_swap2"] = True
    return view | {
        "revision": session.revision,
        "rules": catalog.of_rules(match.rules),
        "opponent": session.opponent,
        "players": players,
        "results": _results(session),
        "leader": None if first == second else int(second > first),
        "offer": asdict(session.offer) if session.offer else None,
        "offer_text": session.offer_text(None),
        "pass_question": words.PASS_QUESTION if match.game.moves[-1:] == (PASS,) else None,
        "awaits_friend": session.awaits_friend,
        "allows_study": session.allows_study,
        "thinking": session.computer_due is not None,
        "trouble": trouble,
        "finished": session.finished,
        "mover": session.mover,
        "swap2": match.opening is not None,
        "undone": session.undone,
        "auto": _auto(match),
        "usual_setup": _has_usual_setup(session),
        "score": f"{words.score(match)}.",
        "updated": session.updated,
        "empty": session.is_empty,
    }


def _what_is_due(session: MessageSession) -> str | None:
    """Say who must act next in a game by message. An offer comes before a move."""
    seat, offer = session.thread.seat, session.open_offer
    if session.match.game.outcome:
        return None
    if seat == (1 - offer.by if offer else session.mover):
        return YOUR_TURN
    return f"{'Now send it to' if session.has_unsent else 'Waiting for'} {_who(session, 1 - seat)}"


def _of_game(session: Session, number: int, game: Game) -> Json:
    """Describe, without sentences, one of a match's games that may have been cut back."""
    match, ply, link = session.match, len(game.moves), None
    played = match.games[number]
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
        "holders": {mark: session.holder(mark, number) for mark in Mark},
        **boards.of_position(game.position, game.outcome),
        "vanished": words.vanished(game, ply, game.position),
        "link": link,
        "labels": boards.of_labels(session.labels),
    }


def _in_each_look(session: Session, sentences: Callable[[Labels], Json]) -> Json:
    told = sentences(session.labels)
    if catalog.allows_stones(session.match.rules):
        told["with_stones"] = sentences(replace(session.labels, stones=True))
    return told


def _sentences_of_ply(session: Session, number: int, game: Game, labels: Labels) -> Json:
    match, position, ply = session.match, game.position, len(game.moves)
    names = {mark: _who(session, session.holder(mark, number)) for mark in Mark}
    if game.outcome:
        headline = results.headline(game, labels, names)
        detail = sentence(results.ending(game, labels))
    else:
        headline = f"Move {ply} of {len(match.games[number].moves)}" if ply else "The start"
        detail = f"{names[position.turn]} to move, as {labels.side(position.turn)}."
    told = words.new_game(number + 1)
    if ply:
        told = words.last_move(match, number, ply, position, labels)
    return {"headline": headline, "detail": detail, "last_move": told}


def _sentences_of_session(session: Session, labels: Labels) -> Json:
    match, game = session.match, session.match.game
    told = _sentences_of_ply(session, len(match.games) - 1, game, labels)
    if session.finished:
        told["headline"], told["detail"] = words.overall(match), f"{words.score(match)}."
    elif not game.outcome:
        told["headline"] = _whose_turn(session)
        opening = match.opening and words.opening_task(match, labels)
        told["detail"] = opening or boards.to_move(game.position, labels)
    told["news"] = _news(session, labels)
    told["spoken"] = _spoken(session, told)
    told["action_titles"] = _action_titles(session, labels)
    return told


def _action_titles(session: Session, labels: Labels) -> Json:
    titles = {f"play_{mark.lower()}": f"Play {labels.side(mark)}" for mark in Mark}
    titles |= {"pass": "Pass", "place_two": "Place two more"}
    accept = {"accept": f"Accept {session.offer.kind}"} if session.offer else {}
    return accept | {it: titles[it] for it in session.actions(session.mover) if it in titles}


def _of_player(session: Session, seat: int, total: int, headline: str, online: bool) -> Json:
    player = session.match.players[seat]
    level = level_now(session.match, player)
    in_play = session.match.game.outcome is None and session.computer_due is None
    is_ours = in_play and session.opponent != "local" and session.mover == seat
    return {
        "name": player.name,
        "level": player.level,
        "level_title": level and levels.short_title(level),
        "points": total,
        "online": online,
        "may_move": session.may_move(seat),
        "actions": session.actions(seat),
        "title": "Friend" if _is_invited(session, seat) else player.name,
        "headline": YOUR_TURN if is_ours else headline,
        "offer_text": session.offer_text(seat),
    }


def _auto(match: Match) -> Json | None:
    """Give `auto` as a level, for this game and for the `next`, and say how it changes."""
    now, later = auto_after(match, -1), auto_after(match)
    if now is None:
        return None
    return {"now": str(now), "next": str(later), "change": levels.change(match)}


def _has_usual_setup(session: Session) -> bool:
    """Tell whether the game has the start, move limit and labels that its name alone gives it."""
    game, rules = session.match.game, session.match.rules
    has_usual_limit = game.max_moves == Game(rules).max_moves
    return has_usual_limit and not is_set_up(game) and session.labels == Labels.of(rules)


def _whose_turn(session: Session) -> str:
    computer = session.computer_due
    seat = session.mover if computer is None else computer
    return words.turn_of(_who(session, seat), thinking=computer is not None)


def _results(session: Session) -> list[list[int]]:
    """Return both players' points from each finished game."""
    earnings = []
    for number, game in enumerate(session.match.games):
        if game.outcome:
            earned = [points(game.outcome, mark) for mark in Mark]
            earnings.append(earned[::-1] if session.holder(Mark.X, number) else earned)
    return earnings


def _news(session: Session, labels: Labels) -> str:
    """A friend may have been away when the last game ended, so it is told until both have moved."""
    match, news = session.match, session.news_with_stones if labels.stones else session.news
    begun = len(match.games) > 1 and not match.game.outcome
    both_have_moved = len(match.game.moves) > 1 and not match.opening
    if session.opponent == "friend" and begun and not both_have_moved:
        last = len(match.games) - 1
        return f"Game {last}: {words.result(match, last - 1, labels)}. {news}".strip()
    return news or levels.warning(match)


def _spoken(session: Session, view: Json) -> str:
    if session.offer:
        return session.offer_text(None)
    told = [view["news"] or ("" if session.finished else view["last_move"])]
    told += [f"{view['headline']}.", view["detail"]]
    if session.match.game.outcome and not session.finished:
        told += [f"{words.score(session.match)}.", levels.change(session.match)]
    return " ".join(told).strip()


def _is_invited(session: Session, seat: int) -> bool:
    return seat == 1 and session.awaits_friend and not isinstance(session, MessageSession)


def _who(session: Session, seat: int) -> str:
    return "Friend" if _is_invited(session, seat) else words.who(session.match.players[seat])
