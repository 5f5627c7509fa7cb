"""A class's work as Canvas and Moodle hand it over, and CS50's exercise in full."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from commands import run

from tictacflow import Rules, TicTacFlowError
from tictacflow.arena import cs50
from tictacflow.arena.bots import Student
from tictacflow.grading import unpacking
from tictacflow.grading.entrants import find_bots
from tictacflow.grading.submissions import find_submissions

BOT = "def choose(position):\n    return position.legal_moves[0]\n"
RUNNER = "import pygame\nimport tictactoe as ttt\n"
CENTRE_FIRST = "        return None\n", "        return None\n    if not board[1][1]: return 1, 1\n"
ONE_DIAGONAL = ", [(i, 2 - i) for i in range(3)]]", "]"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My bot"}, *code]})


@pytest.fixture
def download(tmp_path):
    def download(files):
        (tmp_path / "submissions.zip").write_bytes(zipped(files))
        return tmp_path / "submissions.zip"

    return download


@pytest.mark.slow
def test_a_canvas_download_gives_each_student_a_row_and_a_page(download, answer, table, tmp_path):
    work = download(
        {
            "smithann_LATE_11_901_tictactoe-1.py": "from helpers import *\nminimax = minimax",
            "smithann_LATE_11_902_helpers-2.py": answer(),
            "smithann_LATE_11_903_runner.py": RUNNER,
            "leeben_12_904_project.zip": zipped(
                {"ttt/tictactoe.py": answer(CENTRE_FIRST), "__MACOSX/ttt/._tictactoe.py": "\0"}
            ),
            "roycy_13_905_bot.ipynb": notebook("%pip install x\n!ls", BOT),
            "foxdee_14_906_tictactoe.py": answer(ONE_DIAGONAL),
            "orrel_15_907_runner.py": RUNNER,
            "=ito_16_908_bot.py": "def choose(position):\n    raise KeyError('<script>')",
        }
    )
    marks, pages = tmp_path / "marks.csv", tmp_path / "feedback"
    marks.write_text("bot,positions,right,percent,result,problem\n")  # From an older version.
    done = run("grade", "classic", work, "--csv", marks, "--feedback", pages)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.endswith("1 of 6 passed.\n")

    ito, dee, ben, el, cy, ann = table(marks).values()
    assert list(ann.values()) == [
        *("smithann", "5478", "5478", "100.0", "pass", ""),
        *("smithann", "11", "yes", *["pass"] * 6),
        *("100.0", ""),
    ]
    assert ben["problem"] == "after a1 c1, it played b2, which turns a win into a draw"
    assert (ben["late"], ben["result"], ben["winner_function"]) == ("no", "fail", "pass")
    assert (dee["result_function"], dee["winner_function"]) == ("pass", "fail")
    assert (cy["result"], cy["winner_function"]) == ("fail", "")
    assert "it played b1" in cy["problem"]
    assert el["problem"] == "there is no Python file to grade, only runner.py"
    assert ito["name"] == "'=ito"

    text = {page.stem: page.read_text("utf-8") for page in pages.iterdir()}
    assert len(text) == 6
    assert "Start with <code>winner</code></h2>" in text["foxdee_14"]
    assert "it returned None, not &#x27;X&#x27;" in text["foxdee_14"].replace("It", "it")
    assert text["smithann_11"].index("<b>100</b> out of 100") < text["smithann_11"].index("<table")
    assert "<svg" in text["leeben_12"]
    assert "): a2, a3, c3." in text["leeben_12"]
    assert "File &quot;bot.py&quot;, line 2, in choose" in text["=ito_16"]
    assert "<script" not in text["=ito_16"]
    assert "tictacflow-" not in text["=ito_16"]  # None of the teacher's folders.


@pytest.mark.parametrize("is_unpacked", [False, True])
def test_a_moodle_download_has_one_submission_for_each_student(is_unpacked, download, tmp_path):
    work = download(
        {
            "week3/Ann Smith_101_assignsubmission_file_/code.zip": zipped({"a/b/bot.py": BOT}),
            "week3/Ann Smith_101_assignsubmission_onlinetext_/onlinetext.html": "Hello",
            "week3/Ann Smith_102_assignsubmission_file/essay.pdf": "",
            "week3/Zoë Ng_103_assignsubmission_file_bot (1).py": BOT,
            "week3/Zu Ito_104_assignsubmission_file_/cut.zip": zipped({"bot.py": BOT})[:40],
            "week3/Zv Orr_105_assignsubmission_file_/bot.ipynb": "{}",
            "__MACOSX/week3/._x": "",
        }
    )
    if is_unpacked:
        with zipfile.ZipFile(work) as archive:
            archive.extractall(work := tmp_path / "unpacked")
    found = [(it.student, it.file and it.file.name, it.problem) for it in find_submissions(work)]
    assert found == [
        (Student("Ann Smith", "101"), "bot.py", ""),
        (Student("Ann Smith", "102"), None, "there is no Python file to grade, only essay.pdf"),
        (Student("Zoë Ng", "103"), "bot.py", ""),
        (Student("Zu Ito", "104"), None, "'cut.zip' is damaged, or is not a zip"),
        (Student("Zv Orr", "105"), None, "'bot.ipynb' is damaged, or is not a notebook"),
    ]


def test_a_plain_folder_may_hold_zips_notebooks_and_work_with_no_code(write, tmp_path):
    write("class/ann/bot.py", BOT)
    write("class/ben/essay.txt", "")
    write("class/cy.ipynb", notebook(BOT))
    write("class/pages/ann.html", "")
    for name in ("ann", "dee"):
        (tmp_path / "class" / f"{name}.zip").write_bytes(zipped({"bot.py": BOT}))
    found = find_submissions(tmp_path / "class", ignore=tmp_path / "class" / "pages")
    assert [(it.student.name, bool(it.file)) for it in found] == [
        *(("ann", True), ("ben", False), ("cy", True), ("dee", True))
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../outside.py": ""}, "outside its folder"),
        ({"a\\..\\..\\outside.py": ""}, "outside its folder"),
        ({"/outside.py": ""}, "outside its folder"),
        ({"C:/outside.py": ""}, "outside its folder"),
        ({"big.py": " " * 1_000_001}, "limit of 1 MB"),
        ({f"{number}.py": "" for number in range(11)}, "limit of 10 files"),
        ({"a/" * 21 + "bot.py": ""}, "more than 20 deep"),
    ],
)
def test_a_zip_out_of_bounds_is_refused_and_costs_only_its_student(
    files, cause, download, monkeypatch
):
    monkeypatch.setattr(unpacking, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(unpacking, "MAX_FILES", 10)
    with pytest.raises(TicTacFlowError, match=cause):
        find_submissions(download(files))
    ann, ben = find_submissions(download({"ann.zip": zipped(files), "ben.py": BOT}))
    assert cause in ann.problem
    assert ben.file


def test_a_file_may_lie_20_folders_deep(download):
    (ann,) = find_submissions(download({"ann.zip": zipped({"a/" * 20 + "bot.py": BOT})}))
    assert not ann.problem


def test_zips_may_lie_only_so_deep(download):
    three_deep = zipped({"2.zip": zipped({"3.zip": zipped({"bot.py": BOT})})})
    work = download({"ann.zip": three_deep, "ben.zip": zipped({"1.zip": three_deep})})
    ann, ben = find_submissions(work)
    assert ann.file.name == "bot.py"
    assert "more than 3 deep" in ben.problem


def test_a_folder_named_as_a_level_could_mean_either(bot, tmp_path, monkeypatch):
    bot("hard/ann")
    monkeypatch.chdir(tmp_path)
    classic = Rules.parse("classic")
    with pytest.raises(TicTacFlowError, match="could mean either"):
        find_bots(["hard"], classic)
    assert [Path(it.source).name for it in find_bots(["./hard"], classic)] == ["ann.py"]


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("player", ("% 2 else", "% 2 == 0 else"), "it returned 'O', not 'X'"),
        ("actions", ("j in range(3) if", "j in range(2) if"), "it returned {(0, 0), (0, 1), (1"),
        (
            "result",
            ("[row[:] for row in board]", "board[:]"),
            "changed the board that it was given",
        ),
        ("result", ("not in actions(board)", "is None"), "(-1, 0), which is off the board"),
        ("result", ("action not in actions(board)", "min(action) < 0"), "(0, 0), which is taken"),
        ("terminal", (" or not actions(board)", ""), "it returned False, not True"),
        ("utility", ("O: -1", "O: 0"), "it returned 0, not -1"),
    ],
)
def test_each_function_is_held_to_the_exercise(name, change, fault, answer):
    exec(answer(change), module := {})
    faults = (cs50.fault_of(name, module[name], board) for board in cs50.boards_for(name))
    assert fault in next(filter(None, faults))


@pytest.mark.slow
def test_minimax_is_graded_after_a_crash_elsewhere_and_on_finished_boards(answer, write):
    source = answer(
        ("        return None\n", "        return 0, 0\n"),
        ("= utility(board)", "= {X: 1, O: -1, None: 0}[winner(board)]"),
        ("def utility(board):", "def utility(board):\n    import os; os._exit(3)"),
    )
    done = run("grade", "classic", write("tictactoe.py", source))
    assert done.stdout.startswith("utility is faulty:")
    assert "with the game over" in done.stdout
    assert "Minimax returned (0, 0), not None" in done.stdout
    assert "fails: 4,520 of 5,478 moves right (82.5%)" in done.stdout
