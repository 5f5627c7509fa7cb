"""Whose work is whose in each system's download, and what a notebook's bot is."""

import errno
import shutil
from pathlib import Path

import pytest
from grading.test_downloads import BOT, download, notebook, zipped  # noqa: F401

from tictacflow import TicTacFlowError
from tictacflow.grading import unpacking
from tictacflow.grading.submissions import find_submissions

DOWNLOADS = Path(__file__).with_name("downloads")
CHOOSES_B2 = "def choose(position):\n    return BEST\n"


def who(path):
    return [(it.student.name, it.student.id, bool(it.file)) for it in find_submissions(path)]


@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("blackboard-numbers", [(f"2026001{n}", f"2026001{n}", True) for n in (1, 2, 3)]),
        ("blackboard-names", [(it, it, it != "clee") for it in ("asmith", "bjones", "clee")]),
        ("brightspace", [("Ann Smith", "41001", True), ("Ben Jones", "41002", True)]),
        ("gradescope", [("Ann Smith", "1001", True), ("Ben Jones", "1002", True)]),
    ],
)
def test_each_student_gets_one_row(name, students):
    assert who(DOWNLOADS / f"{name}.zip") == students


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["LATE_anon_aB3xZ_678901_bot.py", "anon_Zz9Qq_678902_bot.py"], "anon_Zz9Qq, anon_aB3xZ"),
        (["team_2_1234_678905_bot.py", "team_3_1235_678906_bot.py"], "team_2, team_3"),
        (["red_2_1234_678905_bot.py", "blue_2_1235_678906_bot.py"], "blue_2, red_2"),
        (["smithann_12345_678901_20260011_bot.py"], "smithann"),
        (
            ["Default group_assignsubmission_file/bot.py", "B_assignsubmission_file/bot.py"],
            "B, Default group",
        ),
        (["Participant_7_assignsubmission_file_/bot.py"], "Participant 7"),
        ([f"Lab_{it}_smith_attempt_2026-03-02-09-15-00_bot.py" for it in "ab"], "a_smith, b_smith"),
        (
            [f"section {n}/{it}_123{n}_678901_bot.py" for n in (1, 2) for it in (f"a{n}", f"b{n}")],
            "a1, b1, a2, b2",
        ),
    ],
)
def test_anonymous_and_group_names_are_told_apart(files, names, download):  # noqa: F811
    found = [name for name, _, has_bot in who(download(dict.fromkeys(files, BOT))) if has_bot]
    assert ", ".join(found) == names


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("L_ann_attempt_2026-03-02-09-15-00_old.py", "L_ann_attempt_2026-03-10-08-00-00_new.py"),
        ("1-9 - Ann - Mar 2, 2026 915 AM/old.py", "1-9 - Ann - Mar 2, 2026 1140 PM/new.py"),
        ("1-9 - Ann - 30 April 2026 2340 - old.py", "1-9 - Ann - 1 May 2026 005 - new.py"),
    ],
)
def test_only_the_latest_attempt_counts(earlier, later, download):  # noqa: F811
    (ann,) = find_submissions(download({earlier: BOT, later: BOT}))
    assert [path.name for path in ann.folder.iterdir()] == ["new.py"]


@pytest.mark.parametrize(
    "files",
    [
        ["Lab_3_20260011_bot.py", "Lab_3_20260012_bot.py"],
        ["Lab_3_20260011_ann.py", "Lab_3_20260012_ben.py"],
        [f"section {n}/{name}.py" for n in (1, 2) for name in ("ann", "ben", "cy")],
        ["1-9 - Ann - 2 Mrz 2026 915/bot.py", "1-9 - Ann - 3 Mrz 2026 915/bot.py"],
    ],
)
def test_work_that_cannot_be_told_apart_is_refused_by_name(files, download):  # noqa: F811
    with pytest.raises(TicTacFlowError, match=r"can't be told whose work '.*' and '"):
        find_submissions(download(dict.fromkeys(files, BOT)))


def test_a_limit_or_a_full_disk_is_never_a_students_fault(download, monkeypatch):  # noqa: F811
    monkeypatch.setattr(unpacking, "MAX_FILES", 7)
    files = {
        f"S{n}_{n}_assignsubmission_file/{it}": BOT for n in range(3) for it in ("bot.py", "data")
    }
    assert all(has_bot for _, _, has_bot in who(download(files)))  # Each file counts once.
    zips = {f"s{n}.zip": zipped({"bot.py": BOT, "data": ""}) for n in range(3)}
    with pytest.raises(TicTacFlowError, match=r"all of the class's work.*grade it in parts"):
        who(download(zips))

    def fill_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fill_disk)
    with pytest.raises(TicTacFlowError, match="temporary folder: no space left"):
        who(download(files))


def test_a_line_of_many_imports_is_read_at_once(download):  # noqa: F811
    assert who(download({"ann.py": "from " + "a import " * 200_000})) == [("ann", "", True)]


@pytest.mark.parametrize(
    "cells",
    [
        [
            "from IPython.display import display\nBEST = 'b2'",
            CHOOSES_B2,
            "display(choose(input()))",
        ],
        [
            "BEST = 'b2'\n" + CHOOSES_B2,
            "while True:\n    position = choose(None)",
            "this is no Python",
        ],
        ["%%writefile bot.py\nBEST = 'b2'\n" + CHOOSES_B2, "!python bot.py"],
        ["%%writefile best.py\nBEST = 'b2'", "from best import *", CHOOSES_B2, "choose = 3 / 0"],
        ["%%time\nT = []\nfor row in '12':\n    T.append(f'b{row}')\nBEST = T[-1]", CHOOSES_B2],
        ["def train():\n    global BEST\n    BEST = 'b2'", CHOOSES_B2, "train()\nexit()"],
    ],
)
def test_a_notebook_is_graded_on_its_definitions(cells, write, monkeypatch):
    (work,) = find_submissions(write("ann.ipynb", notebook(*cells)))
    monkeypatch.syspath_prepend(work.folder)
    exec(work.file.read_text("utf-8"), module := {})
    assert module["choose"](None) == "b2"


def test_a_notebook_that_plays_a_game_loads_and_one_that_does_not_parse_says_so(write):
    (work,) = find_submissions(DOWNLOADS / "play-cell.ipynb")
    exec(work.file.read_text("utf-8"), module := {})
    assert module["minimax"]([["X", "X", None], ["O", "O", None], [None] * 3]) == (0, 2)
    (broken,) = find_submissions(write("ann.ipynb", notebook("def choose(position)\n    pass")))
    assert "def choose(position)\n" in broken.file.read_text("utf-8")
