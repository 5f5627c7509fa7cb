"""How a game was decided, told from the chances of the side that lost it."""

from dataclasses import dataclass
from typing import Literal

from tictacflow.coach.review import Review
from tictacflow.coach.verdict import BEHIND, MISTAKE, Verdict, has_sound_estimates
from tictacflow.core import Mark

Kind = Literal[
    "one move",  # A mistake of the loser's decided it.
    "slid",  # No one move did.
    "from the start",
    "colour",  # The loser chose the worse side in swap2.
    "too soon",  # It was resigned or forfeited while the loser still had a chance.
    "unclear",  # It was lost by the time of `moves`, but the estimates can't say where.
    "swung",  # Nobody has lost, but a mistake gave a lead away.
    "level",
]

_LEVEL, _ALIVE, _LOST = 0.5, 0.4, 0.1
_ALIVE_SHARE = 0.8  # Of its best chance, for a side that never reached `_ALIVE`.
_DECIDING_SHARE = 0.5  # Of all that was lost at the end.
_NOTICEABLE = 0.03


@dataclass(frozen=True, slots=True)
class Account:
    """`mark` is the side that it is about. `moves` are theirs that it names, counted from 1."""

    kind: Kind
    mark: Mark
    moves: tuple[int, ...] = ()

    @property
    def decided(self) -> int | None:
        """The move that decided the game, if one did."""
        return self.moves[0] if self.kind == "one move" else None


def account_of(review: Review) -> Account:
    """Return how the game was lost. An unfinished one counts as lost by a side that is behind."""
    game, outcome = review.game, review.game.outcome
    is_trusted = (
        has_sound_estimates(game.rules) or not review.last or review.last.value != "unknown"
    )
    ends = {mark: chances(review, mark)[-1] for mark in Mark}
    if outcome and outcome.winner:
        loser = outcome.winner.other
        if review.last and ends[loser] >= BEHIND and is_trusted:
            return Account("too soon", loser)
        return _how_lost(review, loser)
    behind = min(ends, key=ends.__getitem__)
    if not outcome and review.verdicts and ends[behind] < BEHIND and is_trusted:
        return _how_lost(review, behind)
    numbered = [(number, it) for number, it in enumerate(review.verdicts, start=1) if it.better]
    if not numbered:
        return Account("level", behind)
    number, last = numbered[-1]
    return Account("one move" if outcome else "swung", last.mark, (number,))


def chances(review: Review, mark: Mark) -> list[float]:
    """Return a side's chance at the start, and after each move."""
    verdicts, game = review.verdicts, review.game
    first = verdicts[0].before if verdicts else review.last
    seen = [
        (game.first, first.chance if first else _LEVEL),
        *((it.mark, it.chance) for it in verdicts),
    ]
    return [chance if mover is mark else 1 - chance for mover, chance in seen]


def chose_badly(review: Review) -> Mark | None:
    """Return the colour that was chosen in swap2, if choosing it was a mistake."""
    opening = review.opening
    if not opening or opening.x_player is None or not has_sound_estimates(review.game.rules):
        return None
    chosen = Mark(opening.chosen[-1])
    chance = chances(review, chosen)[len(opening.stones)]
    return chosen if (1 - chance) - chance >= MISTAKE else None


def _how_lost(review: Review, loser: Mark) -> Account:
    """Find the last stretch over which the loser's chance went, and the moves that it went by."""
    curve, verdicts = chances(review, loser), review.verdicts
    own = [(number, it) for number, it in enumerate(verdicts, start=1) if it.mark is loser]
    first = len(review.opening.stones) if review.opening else 0
    # Where the winner starts, the loser's chance before that move was never theirs to use.
    peak = max((it.before.chance for number, it in own if number > first), default=curve[-1])
    if not has_sound_estimates(review.game.rules):
        return _by_proofs_alone(own, loser)
    if peak < MISTAKE:
        return Account("colour" if chose_badly(review) is loser else "from the start", loser)
    alive = min(_ALIVE, _ALIVE_SHARE * peak)
    since = max((n for n, it in own if n > first and it.before.chance >= alive), default=0)
    reprieves = (
        n + 1 for n, it in enumerate(verdicts, start=1) if it.better and it.mark is not loser
    )
    since = max([since, *reprieves])
    stretch = {number: it for number, it in own if number >= since}
    if falls := {number: _fall(it) for number, it in stretch.items() if _fall(it) >= _NOTICEABLE}:
        worst = max(falls, key=falls.__getitem__)
        whole = min(curve[since - 1], _LEVEL) - curve[-1]
        if stretch[worst].better and falls[worst] >= _DECIDING_SHARE * whole:
            return Account("one move", loser, (worst,))
    lost = next((n for n in stretch if max(curve[n:]) <= _LOST), max(stretch, default=0))
    start = min(falls, default=since)
    return Account(
        "slid", loser, (min(start, lost), lost, *sorted(falls, key=falls.__getitem__)[-1:])
    )


def _by_proofs_alone(own: list[tuple[int, Verdict]], loser: Mark) -> Account:
    """Go by the loser's last move that wasn't made in a position that is proven to be lost."""
    still_open = [(number, it) for number, it in own if it.before.value != "loss"]
    if not still_open:
        return Account("from the start", loser)
    number, last = still_open[-1]
    if last.better:
        return Account("one move", loser, (number,))
    return Account("unclear", loser, (number,) if last.after.value == "loss" else ())


def _fall(verdict: Verdict) -> float:
    """Return how much a move did to lose the game. Giving a lead away does nothing to that."""
    return min(verdict.before.chance, _LEVEL) - min(verdict.chance, _LEVEL)
