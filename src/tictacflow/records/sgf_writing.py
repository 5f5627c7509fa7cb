"""Writing SGF: a game's root, and then its tree."""

from collections.abc import Iterator, Mapping

from tictacflow.core import Mark, Outcome
from tictacflow.core.tree import Node
from tictacflow.records.gomoku import require_gomoku
from tictacflow.records.record import Record
from tictacflow.records.sgf import RULE_NAMES, point_of
from tictacflow.records.sgf_syntax import escaped, sealed
from tictacflow.records.trees import root_to_write
from tictacflow.support.errors import RecordError

NOTES = {"event": "EV", "date": "DT"}  # The headers of our records that SGF has a place for.

_COLOURS = {Mark.X: "B", Mark.O: "W"}
_MOVES_PER_LINE = 12


def write(record: Record) -> str:
    """Return a game as an SGF tree."""
    game, rules, start = record.game, record.game.rules, record.game.start
    require_gomoku(rules, "SGF")
    if game.max_moves and (game.outcome is None or game.outcome.reason == "move limit"):
        raise RecordError("SGF can't hold a move limit: choose .txt")
    if start.outcome and start.outcome.reason == "foul":
        raise RecordError("SGF can't hold a set-up position that ends in a foul: choose .txt")
    root = root_to_write(record)
    kept = dict(root.properties or {})
    rule, result = kept.pop("RU", [RULE_NAMES[rules.variant]])[0], kept.pop("RE", [""])[0]
    size = f"{rules.width}" if rules.width == rules.height else f"{rules.width}:{rules.height}"
    head = f"(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{sealed(rule)}]"
    for mark, player in record.players.items():
        head += f"P{_COLOURS[mark]}[{escaped(player.name)}]"
    if result := _result(game.outcome, result):
        head += f"RE[{sealed(result)}]"
    for note in record.notes:
        header, _, value = note.partition(":")
        if name := NOTES.get(header.strip().lower()):
            kept.setdefault(name, [escaped(value.strip())])
    for mark, colour in _COLOURS.items():
        if stones := start.marks(mark):
            head += f"A{colour}{''.join(f'[{point_of(cell)}]' for cell in stones)}"
    if start != rules.start():
        head += f"PL[{_COLOURS[start.turn]}]"
    moves = "".join(_nodes(root, _COLOURS[start.turn]))
    return f"{head}{_annotations(root.comment, kept)}{moves})\n"


def _nodes(root: Node, first: str) -> Iterator[str]:
    """Yield the text of every move, in parentheses where it has siblings."""
    waiting: list[tuple[Node, str] | None] = []  # None closes a variation.
    node, colour, count = root, first, 0
    while True:
        if len(node.children) == 1:
            node, opening = node.children[0], ";"
        else:
            for child in reversed(node.children):
                waiting += None, (child, colour)
            while waiting and waiting[-1] is None:
                yield ")"
                waiting.pop()
            if not (waiting and (due := waiting.pop())):
                return
            (node, colour), opening = due, "(;"
        if count % _MOVES_PER_LINE == 0:
            opening = f"\n{opening}"
        yield f"{opening}{colour}[{point_of(node.move)}]"
        if node.comment or node.properties:
            yield _annotations(node.comment, node.properties or {})
        colour, count = "W" if colour == "B" else "B", count + 1


def _annotations(comment: str, properties: Mapping[str, list[str]]) -> str:
    kept = (f"{name}[{']['.join(map(sealed, values))}]" for name, values in properties.items())
    return "".join(kept) + (f"C[{escaped(comment)}]" if comment else "")


def _result(outcome: Outcome | None, as_read: str) -> str:
    """Return a result. One that was read, such as B+Time or Void, stays while it is true."""
    if outcome is None:
        return "" if as_read.upper().startswith(("B+", "W+", "0", "DRAW")) else as_read
    if outcome.winner is None:
        return "0"
    winner = f"{_COLOURS[outcome.winner]}+"
    if outcome.reason == "forfeit" and as_read.startswith(f"{winner}T"):
        return as_read
    return winner + {"resignation": "R", "forfeit": "F"}.get(outcome.reason, "")
