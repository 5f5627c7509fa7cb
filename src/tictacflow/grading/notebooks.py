"""A Jupyter notebook as a script that holds its bot, and none of the cells that try it out.

The script has the functions that are graded, and whatever else those need, in the notebook's order.
"""

import ast
import json
import re
import symtable
import warnings
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tictacflow.arena import cs50
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import decode, read_bytes

_GRADED = {"choose", "minimax", *cs50.FUNCTIONS}
_COMMAND = re.compile(r"^([ \t]*)([%!][%a-zA-Z].*)", re.MULTILINE)  # Jupyter's own, such as %time.
_WRITES_FILE = re.compile(r"\s*%%(?:writefile|file) +(-a +)?(\S+\.py) *\n(.*)", re.DOTALL)
_DEFINES_BOT = re.compile(r"^def +(choose|minimax)\b", re.MULTILINE)
_DEFINITIONS = ast.FunctionDef, ast.ClassDef


@dataclass(frozen=True, slots=True)
class _Statement:
    """A statement at the top of a cell, and the global names that it has to do with."""

    code: str
    is_definition: bool
    uses: set[str]
    changes: set[str]  # For a function, that is its own name,
    changes_if_called: set[str]  # and these are what its body changes.
    calls: str | None  # The function that it calls, if it is only a call.


def files_of(notebook: Path, name: str) -> dict[str, str]:
    """Return the script under a `name`, and any files that the notebook's cells write."""
    try:
        cells = json.loads(decode(read_bytes(notebook)))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except TicTacFlowError as error:
        raise TicTacFlowError(f"can't be opened: {error}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise TicTacFlowError("is damaged, or is not a notebook") from None
    files: dict[str, str] = {}
    statements: list[_Statement] = []
    broken = ""
    for source in sources:
        if written := _WRITES_FILE.fullmatch(source):
            file = PurePosixPath(written[2]).name
            files[file] = (f"{files.get(file, '')}\n" if written[1] else "") + written[3]
            continue
        try:
            statements += _statements_in(_COMMAND.sub(r"\1pass  # \2", source))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            broken = source if _DEFINES_BOT.search(source) else broken
    # Annotations may name what only another cell defined, so they are never worked out.
    script = "\n\n".join(
        ["from __future__ import annotations", *map(_guarded, _needed(statements))]
    )
    # A bot that doesn't parse is kept as it is, so that its author is told where the fault is.
    if broken and not _DEFINES_BOT.search(script):
        script = broken
    return {name: script} | files


def _statements_in(source: str) -> list[_Statement]:
    with warnings.catch_warnings(action="ignore"):
        return [_statement(node, source.split("\n")) for node in ast.parse(source).body]


def _statement(node: ast.stmt, lines: list[str]) -> _Statement:
    is_definition = isinstance(node, _DEFINITIONS)
    code = ast.unparse(node)
    if isinstance(node, _DEFINITIONS):  # As it was written, since a fault quotes its line.
        first = min(part.lineno for part in (node, *node.decorator_list))
        code = "\n".join(lines[first - 1 : node.end_lineno])
    tables = [symtable.symtable(code, "", "exec")]
    for table in tables:
        tables += table.get_children()
    shared = [symbol for table in tables for symbol in table.get_symbols() if symbol.is_global()]
    uses = {symbol.get_name() for symbol in shared}
    bound = {
        it.get_name() for it in tables[0].get_symbols() if it.is_assigned() or it.is_imported()
    }
    altered = uses & _altered_in(node) | {it.get_name() for it in shared if it.is_assigned()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        bound = {"*"}  # It may bring anything.
    call = node.value if isinstance(node, ast.Expr) else None
    calls = call.func.id if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) else None
    return _Statement(
        code, is_definition, uses, bound if is_definition else bound | altered, altered, calls
    )


def _altered_in(statement: ast.stmt) -> set[str]:
    """Return the names whose contents a statement sets, as `a[0] = 1` and `a.append(1)` do."""
    names = set()
    for node in ast.walk(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            target = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            names.add(target.id)
    return names


def _needed(statements: list[_Statement]) -> list[_Statement]:
    """Return the statements that make or change what the graded functions use, even indirectly."""
    effects = {
        name: it.changes_if_called for it in statements if it.is_definition for name in it.changes
    }
    wanted = (_GRADED & set(effects)) | {"choose", "minimax", "*"}
    kept: set[int] = set()
    while found := {
        index
        for index, it in enumerate(statements)
        if index not in kept and _matters(it, wanted, effects)
    }:
        kept |= found
        wanted = wanted.union(*(statements[index].uses for index in found))
    return [statements[index] for index in sorted(kept)]


def _matters(statement: _Statement, wanted: set[str], effects: dict[str, set[str]]) -> bool:
    if statement.code.startswith("from __future__"):
        return False
    if statement.calls and statement.calls not in wanted:  # Such as `train()`, which fills a table.
        return not wanted.isdisjoint(effects.get(statement.calls, ()))
    # A variable that takes a function's name is a slip, but `minimax = cache(minimax)` is not.
    is_plain = statement.is_definition or re.match(r"(\w+) = \w.*\(\1\)$", statement.code)
    return not wanted.isdisjoint(
        statement.changes if is_plain else statement.changes - set(effects)
    )


def _guarded(statement: _Statement) -> str:
    """A statement that fails, such as importing IPython, matters only if the bot then fails too."""
    if statement.is_definition or statement.changes & {"choose", "minimax"}:
        return statement.code
    guard = ast.parse("try: pass\nexcept Exception: pass").body[0]
    assert isinstance(guard, ast.Try)
    guard.body = ast.parse(statement.code).body
    return ast.unparse(guard)
