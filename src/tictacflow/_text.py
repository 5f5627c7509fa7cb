"""Keeps text from users harmless when it is shown again."""

import unicodedata

_JOINERS = "\u200c\u200d"  # Invisible, but part of many emoji and of Persian spelling.
_UNPRINTABLE = {"Cc", "Cf", "Cs"}


def printable(text: str) -> str:
    """Return `text` on one line, without the characters that steer a terminal."""
    kept = (
        character
        for character in " ".join(text.split())
        if character in _JOINERS or unicodedata.category(character) not in _UNPRINTABLE
    )
    return " ".join("".join(kept).split())


def quoted(value: object, limit: int = 30) -> str:
    """Return the start of `value` in quotes, for a message that repeats bad input."""
    text = str(value)
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def counted(number: int, noun: str) -> str:
    """Return "1 move" or "2 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
