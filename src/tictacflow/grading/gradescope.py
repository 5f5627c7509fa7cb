"""One student's grade as the `results.json` that Gradescope's autograders write."""

import json
from pathlib import Path

from tictacflow.grading.marks import Failure, Grade
from tictacflow.support.files import check_replaceable, write_atomically, writing
from tictacflow.support.text import sentence

_FIRST_LINE = '{"output_format": "text",'  # As text, nothing that a bot said can become markup.


class ResultsFile:
    """It is checked at once, and replaces only a file of its own kind."""

    def __init__(self, path: Path) -> None:
        check_replaceable(path, lambda line: line.startswith(_FIRST_LINE), "a student's results")
        self._path = path

    def write(self, grade: Grade) -> None:
        """Save the score, and a test for each part. Work that couldn't be graded scores 0."""
        score = grade.score or 0
        tests = [_test(name, [it] if it else []) for name, it in grade.functions.items()]
        moves = _test("minimax" if grade.is_cs50 else "choose", grade.failures)
        tests.append(moves | {"score": score, "max_score": 100})
        if grade.flags:
            tests.append(
                {"name": "Flags", "output": "; ".join(grade.flags), "visibility": "hidden"}
            )
        said = sentence(f"your work {grade.verdict}")
        results = {"output_format": "text", "score": score, "output": said, "tests": tests}
        with writing(self._path):
            write_atomically(self._path, json.dumps(results).encode())


def _test(name: str, failures: list[Failure]) -> dict[str, object]:
    told = (
        f"{sentence(str(it))}\n{it.question.position if it.question else ''}" for it in failures
    )
    return {"name": name, "status": "failed" if failures else "passed", "output": "\n\n".join(told)}
