"""Canvas's export and Moodle's worksheet, as they come and as spreadsheets save them again."""

import csv

import pytest
from commands import run

from tictacflow import TicTacFlowError
from tictacflow.arena.bots import Student
from tictacflow.grading.gradebook import Gradebook
from tictacflow.grading.marks import Grade

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (501),Current Score
    Points Possible,,,,,20.00,(read only)
"Smith, Ann",12345,007,asmith,A,,0
"Ng, Zoë",12346,008,zng,A,3.00,0
"Orr, El",12347,009,eorr,A,4.00,0
"Roy, Cy",12348,010,croy,A,,0
"""
MOODLE = """\
Identifier,Full name,Group,Status,Grade,Maximum Grade,Last modified (grade)
Participant 101,Ann Smith,Red,Submitted,,"50,00",-
Participant 102,Ann Smith,Blue,Submitted,,"50,00","Monday, 2 March 2026, 9:15 AM"
Participant 103,Zoë Ng,Blue,Submitted,,"50,00",-
"""
RESAVED = {
    "plain": str.encode,
    "excel": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": lambda text: delimited(text, "\t").encode("utf-16"),
    "semicolons": lambda text: f"sep=;\n{delimited(text, ';')}".encode("utf-8-sig"),
    "a title and padding": lambda text: f"Week 3,,\n\n{text}".replace("\n", ",,\n").encode(),
    "numbers": lambda text: text.replace("12345", "12345.0").replace("Student", "STUDENT").encode(),
}


def delimited(text, delimiter):
    return "\n".join(map(delimiter.join, csv.reader(text.splitlines())))


def graded(name, number="", right=3, late=None):
    """Return a grade whose score is 25 for each right move, or one that stopped."""
    return Grade(
        name, Student(name, number, late), positions=4, right=right or 0, stopped=right is None
    )


def filled(path, data, grades, column=None):
    path.write_bytes(data)
    book = Gradebook(path, column)
    book.write(grades)
    assert path.read_bytes() == data
    lines = path.with_name("book-marked.csv").read_text("utf-8-sig").splitlines()
    rows = list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))
    assert len(set(map(len, rows))) == 1  # Canvas tells the delimiter by this.
    return rows, book.notes


@pytest.mark.parametrize("save", RESAVED.values(), ids=RESAVED)
def test_canvas_gets_points_and_whoever_is_left_out_is_named(save, tmp_path):
    grades = [graded("smithann", "12345", late=False), graded("zoe_ng", right=4)]
    grades += [graded("orrel", "12347", None, False), graded("roycy", "99999", late=False)]
    rows, notes = filled(tmp_path / "book.csv", save(CANVAS), grades)
    expected = list(csv.reader(CANVAS.splitlines()))
    assert rows[0] == expected[0]
    assert [row[2:] for row in rows[2:]] == [
        [*row[2:5], mark, "0"]
        for row, mark in zip(expected[2:], ["15.00", "20.00", "4.00", ""], strict=True)
    ]
    assert [note.rpartition(": ")[2] for note in notes[1:]] == ["roycy.", "orrel.", "Roy, Cy."]


@pytest.mark.parametrize("save", RESAVED.values(), ids=RESAVED)
def test_moodle_is_matched_by_participant_and_keeps_its_dates(save, tmp_path):
    rows, _ = filled(tmp_path / "book.csv", save(MOODLE), [graded("Ann Smith", "102")])
    expected = list(csv.reader(MOODLE.splitlines()))
    expected[2][4] = "37.50"
    assert rows == expected


def test_a_group_marks_its_members_and_an_ambiguous_name_nobody(tmp_path):
    rows, notes = filled(
        tmp_path / "book.csv", MOODLE.encode(), [graded("Blue"), graded("Ann Smith")]
    )
    assert [row[4] for row in rows[1:]] == ["", "37.50", "37.50"]
    assert notes[1].endswith("gradebook: Ann Smith.")


def test_the_column_is_named_where_there_is_a_choice(tmp_path):
    two, path = CANVAS.replace("Current Score", "Lab 4 (502)").encode(), tmp_path / "book.csv"
    with pytest.raises(TicTacFlowError, match=r"--column .*: 'Lab 3 \(501\)' and 'Lab 4"):
        filled(path, two, [])
    assert filled(path, two, [graded("asmith")], "lab 3")[0][2][5:] == ["15.00", "0"]
    rows, notes = filled(path, two, [graded("asmith")], "Bots")
    assert ([row[-1] for row in rows[:3]], "will offer" in notes[0]) == (
        ["Bots", "100", "75.00"],
        True,
    )
    with pytest.raises(TicTacFlowError, match="neither Canvas's columns"):
        filled(path, b"bot,score\nann,1", [])


@pytest.mark.slow
def test_the_command_fills_in_a_copy(write, bot, tmp_path):
    bot("class/asmith")
    done = run("grade", "3x1k2", tmp_path / "class", "--gradebook", write("book.csv", CANVAS))
    assert "1 of 4 marks are in" in done.stdout
    assert "asmith,A,,0" not in (tmp_path / "book-marked.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("points", ["\xa020.00", "2.00E+01", "\uff12\uff10", "20.00000"])
def test_the_points_are_read_however_a_spreadsheet_wrote_them(points, tmp_path):
    (tmp_path / "g.csv").write_text(CANVAS.replace("20.00", points), "utf-8")
    Gradebook(tmp_path / "g.csv", None).write([graded("smithann", "12345")])
    assert "asmith,A,15.00" in (tmp_path / "g-marked.csv").read_text("utf-8")


@pytest.mark.parametrize("points", ["", "n/a", '"1,000"'])
def test_points_that_cant_be_read_are_never_taken_for_100(points, tmp_path):
    (tmp_path / "g.csv").write_text(CANVAS.replace("20.00", points), "utf-8")
    with pytest.raises(TicTacFlowError, match="needs points such as"):
        Gradebook(tmp_path / "g.csv", None)
