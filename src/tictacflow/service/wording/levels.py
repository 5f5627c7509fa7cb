"""The computer's level, in words."""

from tictacflow.core import Match
from tictacflow.core.levels import LEVELS, Auto, number_of
from tictacflow.core.match import auto_after, level_now

AUTO_SENTENCE = "The computer gets better or gentler, so that you win about half."


def title(level: str) -> str:
    """Return "Level 3", or "Level 5 (medium)"."""
    return f"Level {number_of(level)}{f' ({level})' if level in LEVELS else ''}"


def short_title(level: str) -> str:
    """Return "Level 3", or "Medium"."""
    return level.capitalize() if level in LEVELS else title(level)


def change(match: Match) -> str:
    """Say how the game that has just ended moves `auto`. Empty if it doesn't."""
    return change_between(auto_after(match, -1), auto_after(match))


def change_between(before: Auto | None, after: Auto | None) -> str:
    """Say how `auto` moves from one game to the next. Empty if it doesn't."""
    if not before or not after or after.number == before.number:
        return ""
    how = "plays better" if after.number > before.number else "goes easier"
    return f"Next game the computer {how}: level {after.number} of 10."


def warning(match: Match) -> str:
    """Tell a person who has yet to move in a game that the computer is proven to win it."""
    game = match.game
    first, second = match.starter_first()
    is_book = game.rules.name == "gomoku" and game.moves[:2] in ((), ("h8",)) and not match.opening
    if is_book and level_now(match, first) == "best" and second.level is None:
        return (
            "In gomoku the first player has a proven win, and this level knows it. "
            "For a fair game, start a match with swap2."
        )
    return ""
