"""What the computer is asked. These run in its process, and only there load the compiled code.

They take values that can't change while they wait in the queue, and return plain data.
"""

from typing import Any

from tictacflow.position import Position
from tictacflow.records import match_of, parse
from tictacflow.rules import Mark, Rules
from tictacflow.web.limits import REVIEW_SECONDS, THINKING_SECONDS

_REVIEW_SECONDS_PER_MOVE = 0.25


def prepare(rules: Rules, level: str | None) -> None:
    """Compile and load whatever these rules need, at one level or at any."""
    from tictacflow import computer

    computer.prepare(rules, level)


def move(record: str) -> str:
    """Return the computer's move in a match."""
    from tictacflow import computer

    return str(computer.choose_for(match_of(parse(record)), THINKING_SECONDS))


def accepts_draw(position: Position, mark: Mark) -> bool:
    """Tell whether the computer, playing `mark`, takes a draw."""
    from tictacflow import computer

    return computer.accepts_draw(position, mark)


def hint(position: Position) -> dict[str, Any]:
    """Return a good move, and why."""
    from tictacflow import computer

    found = computer.hint(position, THINKING_SECONDS)
    return {"cell": found.analysis.move, "reason": found.reason}


def values(position: Position) -> dict[str, Any]:
    """Return each move's value, with its length in the winner's moves or else an estimate."""
    from tictacflow import computer

    return {
        cell: {
            "value": str(found.value),
            "moves": None if found.plies is None else (found.plies + 1) // 2,
            "score": round(float(found.score), 2),
        }
        for cell, found in computer.analyse_moves(position, THINKING_SECONDS).items()
    }


def mistakes(record: str) -> list[dict[str, Any]]:
    """Return the moves of a game that changed its result, each with a better one."""
    from tictacflow.review import review_game

    game = parse(record)[0].game
    seconds = min(_REVIEW_SECONDS_PER_MOVE, REVIEW_SECONDS / max(len(game.moves), 1))
    return [
        {"ply": ply, "proven": found.proven, "better": found.better}
        for ply, found in enumerate(review_game(game, seconds), start=1)
        if found.verdict == "mistake"
    ]
