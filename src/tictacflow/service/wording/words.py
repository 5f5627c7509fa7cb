"""The sentences that tell players what has happened in a match, in every front end."""

from collections.abc import Mapping

from tictacflow.core import PASS, Cell, Game, Labels, Mark, Match, Player, Position
from tictacflow.core.match import MAX_NAME_LENGTH
from tictacflow.core.match_history import steps_of
from tictacflow.core.position import foul_name
from tictacflow.core.swap2 import ADD
from tictacflow.service.wording import results
from tictacflow.support.text import counted, isolated, listed

OLDER_LINK = "Your match is already further on than that link, so nothing has changed."
CROSSED_LINK = "That link crossed with yours, so it takes the place of what you last did."
PASS_QUESTION = "A second pass in a row draws the game. Pass anyway?"
BOT_SUFFIX = " (bot)"


def bot_name(name: str) -> str:
    """Return what a bot is called in a match, by which a saved one is known to have had a bot."""
    return name[: MAX_NAME_LENGTH - len(BOT_SUFFIX)].strip() + BOT_SUFFIX


def who(player: Player) -> str:
    """Return a player's name, to stand in a sentence."""
    return isolated(player.name)


def score(match: Match) -> str:
    """Return the totals, as in "Score: Ann 3, Ben 1"."""
    return score_of({who(player): total for player, total in match.score.items()})


def score_of(totals: Mapping[str, object]) -> str:
    """Return the totals under these names."""
    return "Score: " + ", ".join(f"{name} {total}" for name, total in totals.items())


def new_game(number: object) -> str:
    """Say which game of a match has begun."""
    return f"Game {number}."


def undone(what: str, asker: str = "", answerer: str = "") -> str:
    """Say what was taken back and, if it needed a friend's consent, by whom."""
    return f"{answerer} agreed, and {asker} took back {what}." if asker else f"Took back {what}."


def overall(match: Match) -> str:
    """Name the overall winner, without a full stop."""
    leader = match.leader
    return f"{who(leader)} wins the match" if leader else "The match is a tie"


def turn_of(name: str, thinking: bool = False) -> str:
    """Say whose turn it is, without a full stop."""
    return f"{name} is thinking" if thinking else f"{name}\N{RIGHT SINGLE QUOTATION MARK}s turn"


def to_move(side: str, fading: str | None) -> str:
    """Say which side moves, and where its mark would then vanish."""
    return f"{side} to move; {fading} vanishes next." if fading else f"{side} to move."


def played(name: str, cell: str, side: str, emptied: str | None) -> str:
    """Say who made a move, and where their oldest mark went with it."""
    told = f"{name} played {cell}."
    return f"{told} The {side} at {emptied} vanished." if emptied else told


def suggestion(cell: str) -> str:
    """Give a hint, without its reason."""
    return f"Try {cell}."


def heading(match: Match) -> str:
    """Introduce the current game."""
    number = len(match.games)
    if match.opening:
        return f"Game {number}: swap2 decides who is X and who is O."
    sides = ", ".join(f"{who(match.player(mark))} is {mark}" for mark in Mark)
    starter = steps[0][0] if (steps := steps_of(match)) else match.mover
    return f"Game {number}: {sides}. {who(starter)} starts."


def mark_of(game: Game, ply: int) -> Mark:
    """Return the mark that made a move, counted from 1."""
    return game.first if ply % 2 else game.first.other


def vanished(game: Game, ply: int, position: Position) -> Cell | None:
    """Return the cell that was emptied by the move that led to `position`."""
    if not game.rules.style or not ply:
        return None
    mark = mark_of(game, ply)
    placed = (*game.start.marks(mark), *game.moves[(ply - 1) % 2 : ply : 2])
    kept = len(position.marks(mark))
    gone = placed[-kept - 1] if kept == game.rules.marks and len(placed) > kept else None
    return gone if gone and position[gone] is None else None


def last_move(match: Match, number: int, ply: int, position: Position, labels: Labels) -> str:
    """Say who made a move of a game, and which mark went with it."""
    game = match.games[number]
    mark, move = mark_of(game, ply), game.moves[ply - 1]
    opening = match.rounds[number].opening
    if opening and ply <= len(opening.stones):
        placer = next(player for player, step in steps_of(match, number) if step == move)
        return f"{who(placer)} placed {labels.side(mark)} at {labels.name(move)}."
    player = who(match.player(mark, number))
    if move == PASS:
        return f"{player} passed."
    gone = vanished(game, ply, position)
    return played(player, labels.name(move), labels.side(mark), gone and labels.name(gone))


def result(match: Match, number: int, labels: Labels) -> str:
    """Say who won a finished game of a match, and how, without a full stop."""
    names = {mark: who(match.player(mark, number)) for mark in Mark}
    return results.of_game(match.games[number], labels, names)


def taken_back(steps: list[str], labels: Labels) -> str:
    """List steps that are being undone, the latest first."""
    choices = {str(mark): f"the choice of {labels.side(mark)}" for mark in Mark}
    choices[ADD] = "the choice to add two"
    names = [choices.get(step) or labels.name(step) for step in reversed(steps)]
    return listed(["a pass" if name == PASS else name for name in names])


def opening_task(match: Match, labels: Labels | None = None) -> str:
    """Say what must be done next in a swap2 opening, and by whom."""
    opening, mover = match.opening, match.mover
    assert opening
    side = (labels or Labels(match.rules)).side
    other = who(next(player for player in match.players if player != mover))
    if opening.stones_due:
        stones = f"{counted(opening.stones_due, 'stone')}, {side(opening.position.turn)} next"
        return f"{who(mover)} places {stones}. {other} then picks a side."
    adding = f", or places two more stones and lets {other} choose"
    options = f"{side(Mark.X)} or {side(Mark.O)}{adding if ADD in opening.choices else ''}"
    return f"{who(mover)} chooses {options}. {side(Mark.O)} moves next."


def opening_choice(player: Player, choice: str, labels: Labels) -> str:
    """Say what was chosen in a swap2 opening."""
    if choice == ADD:
        return f"{who(player)} chose to place two more stones."
    return f"{who(player)} chose to play {labels.side(Mark(choice))}."


def foul_question(position: Position, cell: str | None = None) -> str:
    """Ask before a foul is played."""
    kind = f" ({foul_name(position, cell)})" if cell else ""
    return f"That move is a foul{kind}, and loses the game. Play it anyway?"
