"""RenLib's libraries and the clubs' other files, and the rules of files that state none."""

from pathlib import Path

import pytest
from commands import run
from hypothesis import given, settings
from hypothesis import strategies as st

from tictacflow import Rules, TicTacFlowError, parse_games, read_games
from tictacflow.records import parse, read, read_openings, sgf, sgf_writing, to_text, writing

HERE = Path(__file__).parent
HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
# The start with a comment; h8, marked; then i7 with a comment and a label, or else a1 and b1.
LIBRARY = HEADER + (
    b"\x00\x08Hi\x00\x00"
    b"\x78\x10"
    b"\x69\xc9\x00\x01Title\x08\xcc\xec\r\nend\x00A]\x00\x00"
    b"\x01\x20Ol\xe4\x00\x02\x40"
)
BDT = b"Cup, 1999=[Ann,Ben,-,8899001F,?,R,]\r\n,=[,,,88,,,]\r\n"
REC = b"one.exe\r\ntwo.exe\r\n0,1,5\r\n19,3,0\r\n0\r\n"


@pytest.mark.parametrize("name", ["renlib.lib", "game.pos", "yixin.sav", "katagomo.sgf"])
def test_one_game_in_each_format(name):
    (game,) = read_games(HERE / name)
    assert (" ".join(game.moves), game.outcome.winner) == ("h8 i7 i8 j7 j8 g7 k8 h7 l8", "X")


def test_a_library_keeps_its_comments_labels_and_marks(tmp_path):
    (tmp_path / "a").write_bytes(LIBRARY)
    (record,) = read(tmp_path / "a", "gbk")
    assert sgf.labels_of(record.root.children[0]) == {"i7": "A]"}
    assert sgf_writing.write(record).endswith(
        "RU[Renju]C[Hi]\n;B[hh]HO[1]LB[ig:A\\]](;W[ig]C[Title\n天\nend])(;W[aa]C[Old];B[ba]))\n"
    )


def test_a_library_is_cut_where_the_game_is_over():
    (record,) = parse((HERE / "renlib.lib").read_bytes()[:-1] + b"\x00\x01\x00\x02\x40")
    assert len(record.game.moves) == 9
    assert "move 10 comes after the end" in record.warnings[1]


def test_bdt_and_rec():
    first, second = parse(BDT)
    assert (first.game.moves, first.result) == (("h8", "i7", "pass", "a1"), "O")
    assert (first.notes, second.game.moves) == (["Event: Cup, 1999"], ("h8",))
    (record,) = parse(REC)
    assert (record.game.moves, record.players["O"].name) == (("a2", "t4"), "two.exe")


def test_rules_are_given_or_said_to_be_assumed():
    path = HERE / "gomocalc-renju.txt"
    (assumed,), (given,) = read(path), read(path, rules="renju")
    assert (assumed.result, "gomoku was assumed" in assumed.warnings[0]) == ("X", True)
    assert (given.result, given.game.outcome.reason, given.warnings) == ("O", "foul", ())
    assert read_games(HERE / "katagomo.sgf", rules=Rules.parse("renju"))
    assert parse_games("a1 b2", rules="flow")[0].rules.name == "flow"
    assert parse_games("(;B[aa])", rules="9x9k5-exact")[0].rules.width == 9


@pytest.mark.slow
def test_convert_takes_rules_or_says_what_it_assumed(tmp_path):
    command = ("convert", HERE / "gomocalc-renju.txt", out := tmp_path / "out.sgf")
    assert "gomoku was assumed" in run(*command).stderr
    assert run(*command, "--rules", "renju").stderr == ""
    assert "RU[Renju]RE[W+]" in out.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Game: gomoku\nh8", "states that its rules are gomoku"),
        ("(;RU[Standard];B[hh])", "states that its rules are standard"),
        ("Piskvorky 15x15, 1:1, 0\n1,1,0\na\nb\n-1\n1,Fastgame", "states that"),
        ("(;SZ[20];B[hh])", "may be 20x20k5-renju"),
    ],
)
def test_a_file_that_states_other_rules_is_refused(text, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        parse_games(text, rules="renju")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"(;RU[basicruleRENJUvcnruleVC3Bfirstpasswin0maxmoves0];B[hh])", "vcnrule VC3B"),
        (b"(;RU[basicruleRENJUvcnruleNOVCfirstpasswin1maxmoves0];B[hh])", "firstpasswin"),
        (HEADER[:12], "cut short"),
        (LIBRARY[:-2], "cut short"),
        (LIBRARY[:36], "cut short"),
        (LIBRARY + b"\x78\x40", "more follows"),
        (HEADER + b"\xf0\x40", "byte 20: .* off the board"),
        (HEADER + b"\x78\x00\x78\x40", "move 2 is illegal: h8 is taken"),
        (HEADER.replace(b"\3", b"\4") + b"\x78\x40", "formats up to 3"),
        pytest.param(HEADER + b"\x78\x80" * 500_000, "nested over 1000", id="endless"),
        (b"\x09p~\x7f\x8d", "should hold 9 moves, but has 4"),
        (b"15\n15\n2\n7 7\n", "should hold 2 moves, but has 1"),
        (b"15\n15\n2\n7 7\n7", "line 5: expected 2 numbers"),
        (REC[:-3], "cut short"),
        (BDT[:-6], "line 2: .* is not a game"),
        pytest.param(b"(;GM[4]SZ[15]AB" + b"[aa:oo]" * 35_000 + b")", "more stones", id="set-up"),
    ],
)
def test_damage_is_refused_with_its_cause(data, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        parse(data)


@pytest.mark.parametrize(
    ("head", "move"),
    [
        ("<database><game><move>", "h8 "),
        ("(;GM[4]", ";B[hh];W[hh]"),
        ("Game: gomoku\n", "h8 "),
        ("Game: gomoku\n", "h8\n"),
        ('[GameType "61,15"]\n', "h8\n"),
        ("Piskvorky 15x15, 1:1, 0\n", "8,8,0\n"),
        ("", "h8 "),
    ],
)
def test_an_endless_game_is_refused_before_its_end_is_read(head, move, tmp_path):
    # Reading as far as the zero would give another message.
    (tmp_path / "in").write_text(head + move * (6_000_000 // len(move)) + "\0x")

    def refuse(problem):
        raise problem

    with pytest.raises(TicTacFlowError, match="move 2 is illegal"):
        writing.convert(tmp_path / "in", tmp_path / "out", refuse)


def test_only_the_openings_that_are_needed_are_read(tmp_path):
    (tmp_path / "openings").write_text("h8\ni9\nh8 h8\n")
    assert read_openings(tmp_path / "openings", Rules.parse("gomoku"), 2) == [("h8",), ("i9",)]


def test_a_library_is_not_replaced_by_a_record(tmp_path):
    (tmp_path / "club.lib").write_bytes(LIBRARY)
    with pytest.raises(TicTacFlowError, match="would be lost"):
        writing.convert(HERE / "game.pos", tmp_path / "club.lib", print)


SAMPLES = [
    *(LIBRARY, BDT, REC, (HERE / "game.pos").read_bytes(), (HERE / "yixin.sav").read_bytes()),
    b"Game: gomoku\n{a} h8 {b\\}} (i9 j9 (a1) {c}) (pass) i8\n",
    b"(;EV[a]XY[b\\]];B[hh]C[c](;W[aa]LB[bb:x])(;W[ab](;B[ac])(;B[])))",
]


@settings(max_examples=700)
@given(st.sampled_from(SAMPLES), st.integers(0, 70), st.integers(0, 5), st.binary(max_size=4))
def test_any_damage_is_read_or_refused(sample, start, cut, patch):
    try:
        record, *_ = parse(sample[:start] + patch + sample[start + cut :])
    except TicTacFlowError as error:
        assert str(error).isprintable() or not patch.isascii()
    else:
        for text in (to_text([record]), sgf_writing.write(record)):
            assert parse(text)[0].game.moves == record.game.moves
