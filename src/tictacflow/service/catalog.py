"""What can be chosen before a match, and how each choice is described."""

from functools import lru_cache

from tictacflow.core import Labels, Mark, Rules, Swap2
from tictacflow.core.levels import AUTO, LADDER, LEVELS
from tictacflow.core.match import MAX_NAME_LENGTH, keeps_marks
from tictacflow.core.rules import describe
from tictacflow.service import limits
from tictacflow.service.boards import of_position
from tictacflow.service.messages import Json
from tictacflow.service.wording import levels
from tictacflow.support.errors import RulesError

SENTENCES = {
    "flow": "Keep three marks: a fourth pushes out your oldest, unless it wins.",
    "classic": "Noughts and crosses: the first with three in a row wins.",
    "vanish": "Like Flow, but your oldest mark goes before lines are counted.",
    "gomoku": "Five in a row on a big board, with room to plan.",
    "standard": "Exactly five in a row wins, and a longer line is nothing.",
    "renju": "Five in a row, but X (Black) may not make six, two fours or two threes.",
}
LEVEL_SENTENCES = {
    "easy": "The computer plays gently.",
    "medium": "The computer looks a little ahead.",
    "hard": "The computer looks well ahead.",
    "best": "The computer plays as well as it can.",
}
SWAP2_SENTENCE = "One player places three stones and the other picks a side, so the start is fair."

# The presets on the first page, each with the moves of its picture.
_PICTURES = {
    "flow": "a1 b2 c3 b1 b3 a3",
    "classic": "b2 b1 a1 c1 c3",
    "vanish": "b2 a1 c1 a3 a2 c2",
    "gomoku": "h8 h7 g7 i9 g9 g8 i7 f9 f10 j6",
}
_GOMOKU_VARIANTS = {"gomoku": "Freestyle", "standard": "Standard", "renju": "Renju"}
_VANISHING_TIP = {"label": "Goes next", "sentence": "Your dotted mark is the next to go. Watch it!"}
_SMALLEST_FOR_STONES = 9
_STYLES = {
    "": "Marks stay",
    "flow": "Oldest goes, unless you win",
    "vanish": "Oldest goes before lines count",
    "reuse": "Oldest is lifted first",
}


def choices() -> Json:
    """Return all that the first page offers. It never changes, so a site may keep it in a file."""
    return {
        "presets": [_preset(name, moves) for name, moves in _PICTURES.items()],
        "levels": list(LEVELS),
        "level_choices": [
            {"name": level, "title": level.capitalize(), "sentence": LEVEL_SENTENCES[level]}
            for level in LEVELS
        ],
        "auto": {"name": AUTO, "title": AUTO.capitalize(), "sentence": levels.AUTO_SENTENCE},
        "ladder": [{"name": level, "title": levels.short_title(level)} for level in LADDER],
        "styles": [{"name": name, "title": title} for name, title in _STYLES.items()],
        "swap2": {"title": "Swap2 opening", "sentence": SWAP2_SENTENCE},
        "name_length": MAX_NAME_LENGTH,
        "record_bytes": limits.FILE_BYTES,
    }


@lru_cache(maxsize=64)
def of_rules(rules: Rules) -> Json:
    """Describe a game."""
    description = describe(rules)
    size = f"{rules.width} \N{MULTIPLICATION SIGN} {rules.height}"
    is_preset = rules.name in SENTENCES
    # `vanish` explains itself by way of `flow`, which won't do during a game.
    stands_alone = is_preset and rules.name != "vanish"
    return {
        "name": rules.name,
        "width": rules.width,
        "height": rules.height,
        "description": description,
        "choose_mark": keeps_marks(rules),
        "title": rules.name.capitalize() if is_preset else f"Custom {size}",
        "sentence": SENTENCES[rules.name] if stands_alone else " ".join(description),
        "note": _note(rules),
        "keeps": rules.marks or 0,
        "vanishing_tip": _VANISHING_TIP if rules.style else None,
        "allows_stones": allows_stones(rules),
        "stones": allows_stones(rules) and (is_preset or rules.variant is not None),
        "colours": {mark: Labels(rules, stones=True).side(mark) for mark in Mark},
        "rows_from_bottom": Labels.of(rules).counting == "bottom",
        "allows_pass": offers_pass(rules),
        "allows_swap2": _allows_swap2(rules),
    }


def allows_stones(rules: Rules) -> bool:
    """Stones can't show that they are about to vanish, and a small board has no need of them."""
    return not rules.style and min(rules.width, rules.height) >= _SMALLEST_FOR_STONES


def offers_pass(rules: Rules) -> bool:
    """Tell whether a pass is worth offering: only in gomoku's stricter games can a move hurt."""
    return rules.variant is not None


def _note(rules: Rules) -> str | None:
    # The first mark to vanish does so at move 2n + 1, which needs an empty cell except in `reuse`.
    cells_needed = 2 * (rules.marks or 0) + (rules.style != "reuse")
    if rules.style and len(rules.cells) < cells_needed:
        return f"With {rules.marks} marks each, this board fills up before any mark can vanish."
    return None


def _allows_swap2(rules: Rules) -> bool:
    try:
        Swap2(rules)
    except RulesError:
        return False
    return True


def _preset(name: str, moves: str) -> Json:
    rules = Rules.parse(name)
    position = rules.start().play(*moves.split())
    variants = _GOMOKU_VARIANTS if name == "gomoku" else {}
    return {
        "rules": of_rules(rules),
        "sentence": SENTENCES[name],
        "picture": of_position(position, position.outcome),
        "variants": [
            {"rules": of_rules(Rules.parse(game)), "title": title, "sentence": SENTENCES[game]}
            for game, title in variants.items()
        ],
    }
