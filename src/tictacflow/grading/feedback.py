"""A page for each student, to be handed back as it is. It needs no server and no other file."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from tictacflow.arena.bots import Bot
from tictacflow.core.picture import as_svg
from tictacflow.grading.exam import Exam
from tictacflow.grading.marks import Failure, Grade
from tictacflow.grading.unpacking import file_name
from tictacflow.support.files import check_replaceable, write_atomically, writing
from tictacflow.support.text import sentence

_FIRST_LINE = "<!doctype html><!-- Feedback from tictacflow grade -->"
_HEAD = """\
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem;
       color: #292524; background: #fff; overflow-wrap: anywhere; }
th { text-align: left; font-weight: normal; padding-right: 2rem; }
.score { margin: 0; } .score b { font-size: 3rem; }
.pass { color: #15803d; } .fail, .stopped { color: #b91c1c; }
section { display: flex; flex-wrap: wrap; gap: 0 1.5rem; margin: 1rem 0; break-inside: avoid; }
section div { flex: 1 1 16rem; }
svg { max-width: 100%; height: auto; align-self: start; }
pre { flex-basis: 100%; white-space: pre-wrap; background: #f5f5f4; padding: .75rem; }
</style>"""
_RIGHT, _WRONG = "\N{CHECK MARK}", "?"  # A cross would pass for a mark.


class FeedbackFolder:
    """A folder of pages. It is checked at once, and replaces only pages of its own kind."""

    def __init__(self, folder: Path, bots: Sequence[Bot]) -> None:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        self._paths: dict[str, Path] = {}
        taken: set[str] = set()
        for bot in bots:
            student = bot.student
            name = file_name(f"{student.name}_{student.id}" if student and student.id else bot.name)
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            self._paths[bot.name] = folder / f"{name}.html"
            check_replaceable(
                self._paths[bot.name], lambda line: line == _FIRST_LINE, "a page of feedback"
            )

    def add(self, exam: Exam, grade: Grade) -> None:
        """Write one student's page."""
        with writing(path := self._paths[grade.bot]):
            write_atomically(path, "\n".join(_page(exam, grade)).encode(errors="replace"))


def _page(exam: Exam, grade: Grade) -> Iterator[str]:
    name = escape(grade.student.name)
    yield f'{_FIRST_LINE}\n<html lang="en">\n{_HEAD}\n<title>Feedback for {name}</title>'
    yield f"<h1>Feedback for <bdi>{name}</bdi></h1>"
    if grade.score is not None:
        yield f'<p class="score"><b>{grade.score:g}</b> out of 100</p>'
    yield f"<p>{escape(sentence(f'in {exam.rules.name}, your work {grade.verdict}'))}"
    yield "A bot that moves at random scores 0, and a perfect one 100.</p>"
    function, first = grade.first_to_fix
    if first:
        yield f"<h2>Start with {f'<code>{function}</code>' if function else 'this'}</h2>"
        if function:
            yield "<p>It is the first function with a fault, and others may depend on it.</p>"
        yield from _failure(first, is_about_a_move=not function)
    if moves := [failure for failure in grade.failures if failure is not first]:
        yield "<h2>Other short games that go wrong</h2>"
    for failure in moves:
        yield from _failure(failure, is_about_a_move=True)

    results = {function: "fail" if it else "pass" for function, it in grade.functions.items()}
    results["minimax" if grade.is_cs50 else "Your bot"] = grade.result
    yield "<h2>Each part</h2>"
    yield "<table>"
    for part, result in results.items():
        yield f'<tr><th scope="row">{part}</th><td class="{result}"><b>{result}</b></td></tr>'
    yield "</table>"
    if grade.is_cs50 and grade.problem:
        yield "<p>In your code, a1 is (0, 0), c1 is (0, 2) and a3 is (2, 0).</p>"


def _failure(failure: Failure, is_about_a_move: bool) -> Iterator[str]:
    question, said = failure.question, [sentence(failure.reason)]
    yield "<section>"
    if question:
        right = question.right if is_about_a_move else []
        signs = dict.fromkeys(right, _RIGHT) | ({failure.move: _WRONG} if failure.move else {})
        yield as_svg(question.position, signs, question.labels.rows)
        said.insert(0, f"{question.description}:")
        if right:
            yours = " Your move is marked with a question mark." if failure.move else ""
            said.append(f"Right ({_RIGHT}): {', '.join(map(question.labels.name, right))}.{yours}")
    yield f"<div>{''.join(f'<p>{escape(text)}</p>' for text in said)}</div>"
    if code := failure.traceback or failure.place:
        yield f"<pre>{escape(code)}</pre>"
    yield "</section>"
