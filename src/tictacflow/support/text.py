"""Keeps text from users harmless when it is shown again."""

import unicodedata
from collections.abc import Sequence

_JOINERS = "\u200c\u200d"  # Invisible, but part of many emoji and of Persian spelling.
_UNPRINTABLE = {"Cc", "Cf", "Cs"}
_INVISIBLE = {*_UNPRINTABLE, "Me", "Mn", "Zl", "Zp", "Zs"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul's fillers, and Braille with no dots.
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def printable(text: str) -> str:
    """Return `text` on one line, without the characters that steer a terminal."""
    kept = (
        character
        for character in " ".join(text.split())
        if character in _JOINERS or unicodedata.category(character) not in _UNPRINTABLE
    )
    return " ".join("".join(kept).split())


def is_blank(text: str) -> bool:
    """Tell whether `text` has only spaces, accents and other characters that show nothing."""
    return all(
        character in _BLANK_LETTERS or unicodedata.category(character) in _INVISIBLE
        for character in text
    )


def isolated(name: str) -> str:
    """Return a name that, even if written right to left, can't reorder the sentence around it."""
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def sentence(text: str) -> str:
    """Return a message with a capital and a full stop. A cell's name keeps its case."""
    first_word = text.partition(" ")[0]
    start = text if any(map(str.isdigit, first_word)) else text[:1].upper() + text[1:]
    return start if start.endswith((".", "?", "!")) else f"{start}."


def listed(phrases: Sequence[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last


def quoted(value: object, limit: int = 30) -> str:
    """Return the start of `value` in quotes, for a message that repeats bad input."""
    text = str(value)
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def counted(number: int, noun: str) -> str:
    """Return "1 move" or "2 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
