"""A review in words, for the page and the terminal alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tictacflow.coach.account import Account, chances, chose_badly
from tictacflow.coach.analysis import moves_to_end
from tictacflow.coach.reasons import Reason
from tictacflow.coach.review import Review
from tictacflow.coach.verdict import BEHIND, Verdict
from tictacflow.core import Cell, Labels, Mark, Match, Position
from tictacflow.core.position import foul_name
from tictacflow.service.wording.words import who
from tictacflow.support.text import counted

MOST_MOVES_TOLD = 7

_GOMOKU_LINE = 5
_SIGNS = {None: "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_THREATS = {
    "fork": "two threats at once",
    "open four": "an open four",
    "four-three": "a four-three, which is two threats at once",
    "double three": "two open threes at once",
    "forced foul": "a four that only a foul could block",
}


@dataclass(frozen=True, slots=True)
class Voice:
    """What a review calls things. Sides go by their `names` if any, and `you` is spoken to."""

    labels: Labels
    names: Mapping[Mark, str] = field(default_factory=dict)
    you: Mark | None = None

    @classmethod
    def of(cls, match: Match, number: int, labels: Labels) -> "Voice":
        """Speak of a game of a match: to the person, if they played the computer."""
        players = {mark: match.player(mark, number) for mark in Mark}
        people = [mark for mark, player in players.items() if not player.level]
        if len(people) == 1:
            return cls(labels, {people[0].other: "the computer"}, people[0])
        return cls(labels, {mark: who(player) for mark, player in players.items()})

    def name(self, mark: Mark) -> str:
        """Return what a side is called within a sentence."""
        return "you" if mark is self.you else self.names.get(mark, self.labels.side(mark))

    def subject(self, mark: Mark) -> str:
        """Return what a side is called at the start of a sentence. A name keeps its case."""
        return self.name(mark).capitalize() if self.you else self.name(mark)

    def was(self, mark: Mark) -> str:
        """Return "You were" or "Ann was"."""
        return f"{self.subject(mark)} {'were' if mark is self.you else 'was'}"

    def whose(self, mark: Mark) -> str:
        """Return "Your" or "Ann's", to start a sentence with."""
        return "Your" if mark is self.you else f"{self.subject(mark)}'s"


def sign(verdict: Verdict) -> str:
    """Return what follows a move in a list: "?!", "?" or "??", by its grade."""
    return _SIGNS[verdict.grade]


def line_of_play(moves: tuple[Cell, ...], labels: Labels) -> str:
    """Name as many moves of a line as a person would read."""
    return labels.names(moves[:MOST_MOVES_TOLD]) + " and so on" * (len(moves) > MOST_MOVES_TOLD)


def why(position: Position, verdict: Verdict, reason: Reason, voice: Voice) -> str:
    """Say what was wrong with a move, for a child who can see the reason's cells."""
    us, them = voice.subject(verdict.mark), voice.name(verdict.mark.other)
    threat = _THREATS[reason.threat.name] if reason.threat else ""
    which = _which((*position.marks(verdict.mark), verdict.move), reason.fading)
    fading = f"{voice.whose(verdict.mark)} {which} mark"
    three = "three" if position.rules.k == _GOMOKU_LINE else "row"
    match reason.kind:
        case "foul":
            return f"{us} made {foul_name(position, verdict.move)}, which is a foul."
        case "left a win":
            return f"{us} could have won by finishing this row."
        case "vanished too soon":
            return f"{fading} vanished before this row was finished."
        case "left a row":
            return f"{us} didn't block this row."
        case "left a three":
            return f"{us} didn't block this open {three}."
        case "allowed a three":
            return f"{us} let {them} attack with this open {three}."
        case "allowed a threat":
            return f"{us} let {them} make {threat}."
        case "lost a block":
            return f"{fading} was going to vanish, and it was blocking this row."
        case "allowed an attack":
            return f"{us} let {them} attack, and build up to {threat}."
        case "missed a threat":
            return f"{us} could have made {threat}."
    if verdict.after.value == "loss":
        return f"After this move, {them} could always win."
    if verdict.before.value == "win":
        return (
            f"{us} had a sure win, and this move {'' if verdict.proven else 'seems to '}let it go."
        )
    if verdict.chance < BEHIND:
        return (
            f"This move seems to put {them} {'further ' * (verdict.before.chance < BEHIND)}ahead."
        )
    return f"This move seems to let {them} catch up."


def comment(verdict: Verdict, labels: Labels) -> str:
    """Give the detail of a graded move: its cost, what was better, and its punishment."""
    before, after = verdict.before, verdict.after
    move, better = labels.name(verdict.move), labels.name(before.move)
    if not verdict.grade:
        return f"{move} loses sooner: {better} holds out longer."
    if not verdict.proven:
        grade = f"{'an' if verdict.grade == 'inaccuracy' else 'a'} {verdict.grade}"
        cost = f"seems {grade} (an estimate: from {before.chance:.0%} to {after.chance:.0%})"
    elif after.value != "loss":
        cost = "missed a win"
    else:
        cost = "turned a win into a loss" if before.value == "win" else "loses the game"
    said = f"{move} {cost}: {better} was better."
    if verdict.kind != "losing move" or not verdict.punishment:
        return said
    answers = "wins" if after.value == "loss" else "can answer"
    line = line_of_play(verdict.punishment, labels)
    return f"{said} {labels.side(verdict.mark.other)} {answers} with {line}."


def summary(review: Review, account: Account, voice: Voice) -> str:
    """Say how the game was decided."""
    if not review.verdicts:
        return "There are no moves to review yet."
    told = _account(review, account, voice)
    if (chosen := chose_badly(review)) and account.kind != "colour":
        told += f" {_choice(review, chosen, voice)}"
    unclear = sum(verdict.kind == "unclear" for verdict in review.verdicts)
    return told + f" The computer can't tell about {counted(unclear, 'move')}." * bool(unclear)


def _account(review: Review, account: Account, voice: Voice) -> str:
    mark, moves = account.mark, account.moves
    match account.kind:
        case "one move" | "swung":
            verdict = review.verdicts[moves[0] - 1]
            move = (
                f"Move {moves[0]}, {voice.labels.side(mark)} at {voice.labels.name(verdict.move)},"
            )
            if account.kind == "swung" or not review.game.outcome:
                return f"{move} {'is' if verdict.proven else 'seems to be'} where the game turned."
            return f"{move} {'decided' if verdict.proven else 'seems to have decided'} the game."
        case "slid":
            when = (
                f"between moves {moves[0]} and {moves[1]}"
                if moves[0] < moves[1]
                else f"around move {moves[1]}"
            )
            return f"No single move decided it. {voice.whose(mark)} chances slipped away {when}."
        case "from the start":
            return _from_the_start(review, mark, voice)
        case "colour":
            return _choice(review, mark, voice)
        case "too soon":
            return _too_soon(review, mark, voice)
        case "unclear":
            known = f" {voice.was(mark)} certainly lost after move {moves[0]}." if moves else ""
            return f"The computer can't tell which move decided this game.{known}"
    return "No mistakes were found in this game."


def _from_the_start(review: Review, loser: Mark, voice: Voice) -> str:
    first = review.verdicts[len(review.opening.stones) - 1 if review.opening else 0]
    start = "the opening stones" if review.opening else "the first move"
    if first.after.value not in ("win", "loss"):
        return f"{voice.was(loser)} far behind from {start}, and never seemed to get a real chance."
    moves = moves_to_end(first.after)
    when = f" within {counted(moves, 'move')}" if moves else ""
    return (
        f"{voice.was(loser)} lost from {start}: after {voice.labels.name(first.move)}, "
        f"{voice.name(loser.other)} could force a win{when}. No move changed that."
    )


def _choice(review: Review, chosen: Mark, voice: Voice) -> str:
    assert review.opening
    chance = chances(review, chosen)[len(review.opening.stones)]
    side, other = map(voice.labels.side, (chosen, chosen.other))
    return (
        f"{voice.subject(chosen)} chose {side} in the opening, but {other} was the better side: "
        f"{side} had about a {chance:.0%} chance."
    )


def _too_soon(review: Review, loser: Mark, voice: Voice) -> str:
    game, last = review.game, review.last
    assert game.outcome and last
    stopped = "resigned too soon" if game.outcome.reason == "resignation" else "lost by forfeit"
    chance = chances(review, loser)[-1]
    if chance == 1:
        moves = moves_to_end(last)
        when = f" in {counted(moves, 'move')}" if moves else ""
        line = line_of_play(last.variation, voice.labels)
        state = f"{voice.was(loser)} winning{when}: {line}"
    elif last.value == "draw":
        state = "The game was still a draw with best play"
    else:
        state = f"{voice.whose(loser)} chance of winning was still about {chance:.0%}"
    return f"{voice.subject(loser)} {stopped}. {state}."


def _which(marks: tuple[Cell, ...], cell: Cell | None) -> str:
    """Tell a mark from its owner's others by where it lies, or else by its age."""
    if cell is None:
        return ""
    others = [it for it in marks if it != cell]
    places = {
        "top": all(cell.row < it.row for it in others),
        "bottom": all(cell.row > it.row for it in others),
        "left": all(cell.column < it.column for it in others),
        "right": all(cell.column > it.column for it in others),
        "oldest": cell == marks[0],
    }
    return next(filter(places.get, places), "older")
