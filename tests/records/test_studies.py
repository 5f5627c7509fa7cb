"""Variations and comments, in our records and in SGF."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictacflow import Game, Rules, TicTacFlowError, parse_games
from tictacflow.records import Record, parse, saves, sgf_writing, to_text, tree_of, with_tree
from tictacflow.records.writing import convert

STUDY = "Game: classic\nFormat: 3\nResult: *\nb2 b1 {An edge loses.} (a1 {A corner draws.} c3) a1\n"
SGF = r"""(;GM[4]SZ[15]RU[Yamaguchi]EV[Cup]DT[2024-05-01]XY[a\:b][c]C[Start]
;C[One \] \\ two]B[hh]LB[ih:直]LB[ig:b]TR[aa](;W[ih];B[aa]C[x])(;W[ig](;B[bb])(;B[cc]N[name])))"""


def shape(record):
    return [(depth, it.move, it.comment) for depth, it in tree_of(record).root.walk()]


def converted(text, suffix, folder):
    (folder / "in").write_text(text, encoding="utf-8")
    warnings = convert(folder / "in", folder / f"out{suffix}", lambda problem: None)
    return (folder / f"out{suffix}").read_text(encoding="utf-8"), warnings


def test_a_study_is_read_and_written():
    (record,) = parse(STUDY)
    assert record.game.moves == parse_games(STUDY)[0].moves == ("b2", "b1", "a1")
    assert shape(record)[2:] == [
        (2, "b1", "An edge loses."),
        (3, "a1", ""),
        (2, "a1", "A corner draws."),
        (3, "c3", ""),
    ]
    assert to_text([record]) == STUDY


def test_a_study_as_people_type_it():
    typed = "game: classic\r\n1) B2 b1{An\r\nGame: edge}\r\n(\r\n{Why?} 1... a1, 2. c3 )a1\r\n"
    (record,) = parse(typed.encode("utf-16"))
    assert [comment for *_, comment in shape(record)] == ["", "", "An\nGame: edge", "", "Why?", ""]


def test_a_study_with_nothing_left_is_a_plain_record():
    (record,) = parse("Game: classic\nb2 (a1)")
    tree = tree_of(record)
    tree.delete(["a1"])
    assert to_text([with_tree(record, tree)]) == "Game: classic\nResult: *\nb2\n"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("b2 a1 (b2)", "line 2: move 2 is illegal: b2 is taken"),
        ("(a1) b2", "must follow the move"),
        ("b2 (a1", "no closing parenthesis"),
        ("b2 a1)", "closes no variation"),
        ("b2 ()", "closes no variation"),
        ("b2 {Oh\n\nGame: classic", "line 2: a comment has no closing brace"),
        pytest.param("a1 (" * 100_000, "nested over 1000", id="endless"),
    ],
)
def test_a_damaged_study_is_refused(moves, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        parse(f"Game: classic\n{moves}")


LINES = st.lists(st.sampled_from(["a1", "b1", "h8", "c5", "pass"]), max_size=4, unique=True)
COMMENTS = st.text('a1 {}()[];:#"\\n\n\t直', max_size=12) | st.text(max_size=5)


@given(st.lists(st.tuples(LINES, COMMENTS), max_size=8), st.booleans())
def test_any_tree_survives_both_formats(lines, resigned):
    game = Game(Rules.parse("renju"))
    game.play("h8")
    if resigned:
        game.resign()
    tree = tree_of(record := Record(game))
    for line, comment in lines:
        tree.add(line)
        tree.comment(line, comment)
    record = with_tree(record, tree)
    for text in (to_text([record]), sgf_writing.write(record)):
        (again,) = parse(text)
        assert shape(again) == shape(record)
        assert (again.game.moves, again.game.outcome) == (record.game.moves, record.game.outcome)


def test_another_reader_finds_everything_in_our_sgf(tmp_path):
    grammar = pytest.importorskip("sgfmill.sgf_grammar")

    def nodes(tree):
        return [*tree.sequence, *map(nodes, tree.children)]

    written, warnings = converted(SGF, ".sgf", tmp_path)
    before, after = (nodes(grammar.parse_sgf_game(text.encode())) for text in (SGF, written))
    before[0] |= {"FF": [b"4"], "CA": [b"UTF-8"]}
    assert (after, warnings) == (before, [])


@pytest.mark.parametrize(
    ("text", "suffix", "dropped"),
    [
        (SGF, ".txt", "labels, marks, SGF's N, SGF's RU and SGF's XY."),
        ("(;RU[0]DT[2024];B[hh]C[a](;W[aa])(;W[bb]))", ".psq", "comments, dates and variations."),
        (
            "Game: gomoku\nRoom: 4\nSeed: 1\nh8",
            ".sgf",
            "notes and the computer's levels and seeds.",
        ),
    ],
)
def test_convert_names_what_it_drops(text, suffix, dropped, tmp_path):
    _, (warning,) = converted(text, suffix, tmp_path)
    assert warning.endswith(f"left out: {dropped}")


def test_dates_and_events_pass_through_a_record(tmp_path):
    record, _ = converted(SGF, ".txt", tmp_path)
    assert "Event: Cup\nDate: 2024-05-01\n" in record
    assert "EV[Cup]DT[2024-05-01]" in converted(record, ".sgf", tmp_path)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (";B[hh](;W[aa])(;W[hh](;B[bb])(;B[cc]))(;W[dd])", "move 2 is illegal: h8 is taken"),
        (";B[hh](;W[aa])(;AW[bb])(;W[dd])", "AW sets stones up"),
        ("(;AB[hh](;W[aa])(;W[dd]))(;B[bb])", "another position"),
    ],
)
def test_a_variation_that_cannot_be_played_is_named(text, cause):
    (record,) = parse(f"(;RU[Freestyle]{text})")
    assert [move for _, move, _ in shape(record)][-2:] == ["a1", "d4"]
    assert "Left out 1 variation" in record.warnings[0]
    assert cause in record.warnings[0]


def test_a_match_is_not_saved_over_a_study(tmp_path):
    (tmp_path / "study").write_text(STUDY)
    with pytest.raises(TicTacFlowError, match="variations or comments"):
        saves.reopen(tmp_path / "study")
