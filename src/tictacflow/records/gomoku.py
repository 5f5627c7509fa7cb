"""What gomoku's file formats share: the names of its rules, and results given beside the moves."""

import re

from tictacflow.core import Game, Mark, Rules
from tictacflow.core.rules import Variant
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

LINE_LENGTH = 5

# The first pattern that matches counts. Renju's tournaments name it by their opening rule.
_RULE_NAMES: tuple[tuple[str, Variant | None], ...] = (
    (r"0|gomoku|fastgame|(gomoku)?free(style)?[0-9]*(gomoku)?", None),
    (r"1|(gomoku)?(standard|exact|swap2)[0-9]*(gomoku)?", "exact"),
    (r"4|5|renju.*|rif|(yamaguchi|soosyrv|soosõrv|taraguchi|tarannikov|sakata)[0-9n]*", "renju"),
)
_KATAGOMO = re.compile(
    r"basicrule(freestyle|standard|renju)(?:vcnrule(novc|vc[a-z0-9]{1,3}?))?"
    r"(?:firstpasswin([01]|true|false))?(?:maxmoves[0-9]+)?"
)
_UNPLAYED_RULE_NUMBERS = {"2": "continuous", "3": "continuous", "8": "caro", "9": "caro"}
_RULE_HEADERS = {"rule", "rules", "ruleset", "variant", "setup", "fen", "size", "boardsize"}


def variant_named(name: str) -> Variant | None:
    """Return the variant that a file means by a rule's name, or by Gomocup's number for it."""
    plain = re.sub(r"[\W_]", "", name.lower())
    if parts := _KATAGOMO.fullmatch(plain):
        plain = parts[1]
        if parts[2] not in (None, "novc") or parts[3] not in (None, "0", "false"):
            odd = "firstpasswin" if parts[2] in (None, "novc") else f"vcnrule {parts[2].upper()}"
            raise RecordError(f"KataGomo's {quoted(odd)} is not a rule that we play")
    for pattern, variant in _RULE_NAMES:
        if re.fullmatch(pattern, plain):
            return variant
    meaning = f" ({_UNPLAYED_RULE_NUMBERS[plain]})" if plain in _UNPLAYED_RULE_NUMBERS else ""
    raise RecordError(
        f"the rule {quoted(name)}{meaning} is not one that we play: freestyle, standard or renju"
    )


def refuse_rule_header(name: str) -> None:
    """Refuse a header that would change the game, where ignoring it would misread that game."""
    if name.lower() in _RULE_HEADERS:
        raise RecordError(
            f"the header {quoted(name.title())} would change the game, and isn't known: "
            "our records give the rules as 'Game: renju', and a set-up as 'Position:'"
        )


def apply_result(game: Game, winner: Mark | None, forfeited: bool = False) -> None:
    """End a game as its file says, with no winner for a draw, unless its moves say otherwise."""
    if game.outcome is None:
        if winner is None:
            game.agree_draw()
        else:
            (game.forfeit if forfeited else game.resign)(winner.other)
    elif game.outcome.winner is not winner:
        said, seen = (f"{m} wins" if m else "it is drawn" for m in (winner, game.outcome.winner))
        raise RecordError(f"the result says that {said}, but in {game.rules.name} {seen}")


def require_gomoku(rules: Rules, format_name: str) -> None:
    """Refuse to write any other game in one of gomoku's formats."""
    if rules.k != LINE_LENGTH or rules.style:
        raise RecordError(f"{format_name} can't hold {rules.name}, but only five in a row")
