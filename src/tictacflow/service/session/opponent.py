"""The computer's turn in a session: the job that decides it, and making the steps decided."""

from functools import partial
from typing import cast

from tictacflow.core.match import level_now
from tictacflow.records import match_of, parse, records_of, to_text
from tictacflow.service.jobs import Job, lane_for
from tictacflow.service.session.session import SWAP2_ACTIONS, Action, Session
from tictacflow.support.deadline import Stop


def state_to_answer(session: Session) -> tuple[int, bool] | None:
    """Return a value that changes whenever the computer owes something else, or None if nothing."""
    return None if session.computer_due is None else (session.revision, bool(session.open_offer))


def job_for(session: Session, match_id: str | None = None) -> Job | None:
    """Return the job that decides the computer's move or its answer to an offer, if one is due."""
    seat = session.computer_due
    if seat is None:
        return None
    match = session.match
    record = to_text(records_of(match))
    if session.open_offer:
        work, lane = partial(_answer_draw, record), lane_for(match.rules)
    else:
        level = "best" if match.opening else level_now(match, match.players[seat])
        work, lane = partial(_choose_steps, record), lane_for(match.rules, level)
    return Job(work, lane, match_id=match_id, for_state=state_to_answer(session))


def take_turn(session: Session, steps: tuple[str, ...]) -> None:
    """Make the steps that the job returned."""
    seat = session.computer_due
    assert seat is not None
    news = []
    for step in steps:
        if step in SWAP2_ACTIONS or step in ("accept", "decline"):
            session.act(seat, SWAP2_ACTIONS.get(step) or cast("Action", step))
        else:
            session.move(seat, step)
        news.append((session.news, session.news_with_stones))
    # A later step would hide a swap2 choice.
    session.news, session.news_with_stones = (
        " ".join(filter(None, told)) for told in zip(*news, strict=True)
    )


# These two load the computer only when they run, so that two people's game starts at once.


def _choose_steps(record: str, seconds: float, stop: Stop | None) -> tuple[str, ...]:
    from tictacflow import coach

    match = match_of(parse(record))
    if opening := match.opening:
        seed = None if match.seed is None else match.seed + len(match.games)
        return coach.swap2_decision(opening, seconds, seed, stop)
    return (coach.choose_for(match, seconds, stop),)


def _answer_draw(record: str, seconds: float, stop: Stop | None) -> tuple[str, ...]:
    from tictacflow import coach

    match = match_of(parse(record))
    mark = match.mark(next(player for player in match.players if player.level))
    return ("accept" if coach.accepts_draw(match.game, mark, seconds / 2, stop) else "decline",)
