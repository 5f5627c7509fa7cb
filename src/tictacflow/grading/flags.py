"""Evidence for the teacher that a mark may not be the student's own. It changes no mark."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import source_from_cache
from pathlib import Path

from tictacflow.arena.bots import Bot
from tictacflow.arena.watching import SOLVER

_FEWEST_NODES = 25  # Two people may well write the same program if it is smaller than this.
_MOST_BYTES = 200_000
_GIVEN = ("initial_state",)  # CS50's starter code has it written already.
_NAME_FIELDS = ("id", "name", "arg", "attr", "asname")


class Flags:
    """Finds the flags of each of a class's bots."""

    def __init__(self, bots: Sequence[Bot], download: Path) -> None:
        self._bots = [bot for bot in bots if bot.kind == "file" and bot.source]
        self._download = download.resolve()
        self._alike: defaultdict[tuple[str, ...], list[Bot]] = defaultdict(list)
        self._programs = {bot: _program_of(bot) for bot in self._bots}
        for bot, program in self._programs.items():
            self._alike[program].append(bot)

    def of(self, bot: Bot, seen: Iterable[str]) -> list[str]:
        """Return a bot's flags, given what its process was `seen` to use."""
        seen, program = set(seen), self._programs.get(bot)
        flags = ["uses-solver"] * (SOLVER in seen)
        flags += ["reads-others"] * any(self._is_others(bot, Path(it)) for it in seen - {SOLVER})
        twins = self._alike[program] if program else []
        # The members of a group hand in one piece of work together.
        return flags + [f"same-as {it.name}" for it in twins if it.source != bot.source]

    def _is_others(self, bot: Bot, path: Path) -> bool:
        if path.parent.name == "__pycache__" and path.name.count(".") == 2:
            path = Path(source_from_cache(path))
        if path == self._download and path.is_file():
            return len(self._bots) > 1
        if path.is_relative_to(Path(bot.folder or bot.source).resolve()):
            return False
        return any(path.is_relative_to(Path(it.folder or it.source).resolve()) for it in self._bots)


def _program_of(bot: Bot) -> tuple[str, ...]:
    """Return a bot and its helpers without names, comments or order. Empty if it is too small."""
    files, statements, size = [Path(bot.source)], [], 0
    for file in files:
        tree = _parsed(file)
        helpers = (file.with_name(f"{name}.py") for name in _imports(tree) if bot.folder)
        files += [it for it in dict.fromkeys(helpers) if it not in files and it.is_file()]
        own = _names_bound_in(tree)
        for statement in filter(_is_own_work, tree.body):
            size += sum(isinstance(node, ast.expr | ast.stmt) for node in ast.walk(statement))
            statements.append(_without_names(statement, own))
    return tuple(sorted(statements)) if size >= _FEWEST_NODES else ()


def _parsed(file: Path) -> ast.Module:
    try:
        if file.stat().st_size <= _MOST_BYTES:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        pass  # Grading it will say what is wrong.
    return ast.Module([], [])


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def _names_bound_in(tree: ast.Module) -> set[str]:
    """Return the names that the author chose, as against Python's and the libraries'."""
    names: set[str | None] = set()
    for node in ast.walk(tree):
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_stored or isinstance(
            node, ast.FunctionDef | ast.ClassDef | ast.arg | ast.ExceptHandler
        ):
            names.update(getattr(node, field, None) for field in _NAME_FIELDS)
    return {name for name in names if name}


def _is_own_work(statement: ast.stmt) -> bool:
    """Leave out imports, docstrings, and what the exercise hands out."""
    if isinstance(statement, ast.FunctionDef):
        is_stub = all(_is_remark(it) or isinstance(it, ast.Raise) for it in statement.body)
        return not is_stub and statement.name not in _GIVEN
    return not (_is_remark(statement) or isinstance(statement, ast.Import | ast.ImportFrom))


def _is_remark(node: ast.AST) -> bool:
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def _without_names(statement: ast.stmt, own: set[str]) -> str:
    """Describe a statement, with the author's names numbered as they come."""
    numbers: dict[str, int] = {}
    words: list[object] = []
    waiting: list[object] = [statement]
    while waiting:
        match node := waiting.pop():
            case ast.AST():
                words.append(type(node).__name__)
                for field, value in ast.iter_fields(node):
                    if field in _NAME_FIELDS and value in own:
                        words.append(numbers.setdefault(value, len(numbers)))
                    elif field not in ("annotation", "returns"):
                        waiting.append(value)
            case list():
                waiting += [item for item in node if not _is_remark(item)] + ["end of list"]
            case _:
                words.append(node)
    return repr(words)
