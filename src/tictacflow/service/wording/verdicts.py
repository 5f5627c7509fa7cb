"""A review in words, for the page and the terminal alike."""

from collections.abc import Sequence

from tictacflow.coach.analysis import moves_to_end
from tictacflow.coach.review import Verdict, deciding_ply
from tictacflow.core import Labels
from tictacflow.support.text import counted

_PUNISHMENT_SHOWN = 12


def sign(verdict: Verdict) -> str:
    """Return what follows a mistake in a list of moves: "?" if it is proven, and else "?!"."""
    return "?" if verdict.proven else "?!"


def comment(verdict: Verdict, labels: Labels) -> str:
    """Say what a mistake cost, what was better, and how it could be punished."""
    assert verdict.better
    if verdict.kind == "missed win":
        cost = "missed a win" if verdict.proven else "seems to miss a win"
    elif verdict.before.value == "win":
        cost = f"{'turned' if verdict.proven else 'seems to turn'} a win into a loss"
    else:
        cost = "loses the game" if verdict.proven else "seems to lose the game"
    doubt = "" if verdict.proven else " (an estimate)"
    said = f"{labels.name(verdict.move)} {cost}{doubt}: {labels.name(verdict.better)} was better."
    line = verdict.punishment
    if verdict.kind == "missed win" or not line:
        return said
    more = " and so on" if len(line) > _PUNISHMENT_SHOWN else ""
    answers = "wins" if verdict.after.value == "loss" else "can answer"
    shown = labels.names(line[:_PUNISHMENT_SHOWN])
    return f"{said} {verdict.mark.other} {answers} with {shown}{more}."


def summary(verdicts: Sequence[Verdict], labels: Labels) -> str:
    """Say how many moves changed the result and which decided it, or else why none did."""
    if not verdicts:
        return "There are no moves to review yet."
    unclear = sum(verdict.kind == "unclear" for verdict in verdicts)
    doubt = f" The computer can't tell about {counted(unclear, 'move')}." if unclear else ""
    index = deciding_ply(verdicts)
    if index is None:
        return _without_mistakes(verdicts[0], labels) + doubt
    mistakes = [verdict for verdict in verdicts if verdict.better]
    estimates = "" if all(verdict.proven for verdict in mistakes) else ", or ?! if estimated"
    deciding = verdicts[index]
    return (
        f"{counted(len(mistakes), 'move')} (marked ?{estimates}) changed the result. Move "
        f"{index + 1}, {deciding.mark} at {labels.name(deciding.move)}, "
        f"{'decided' if deciding.proven else 'seems to have decided'} the game.{doubt}"
    )


def _without_mistakes(first: Verdict, labels: Labels) -> str:
    if first.after.value not in ("win", "loss"):
        return "No mistakes were found in this game."
    winner = first.mark if first.after.value == "win" else first.mark.other
    moves = moves_to_end(first.after)
    when = f" within {counted(moves, 'move')}" if moves else ""
    return (
        f"{winner.other} was lost from the first move: after {labels.name(first.move)}, {winner} "
        f"can force a win{when}, whatever {winner.other} does. No move changed that."
    )
