import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_game

from tictacflow import Mark, Player, Rules, TicTacFlowError, read_games
from tictacflow.records import Record, parse, read, read_openings, to_text

TEXT = "Game: classic\nX: Zoë\nO: Ann\nFirst: O\nResult: O\na1 a2 b1 b2 c1\n"
PSQ = "Piskvorky 15x12, 10:10, 0\n8,8,0\n9, 7\n1,12,40\none.exe\ntwo.exe\n-1\n1,Fastgame\n"
SGF = "(;FF[4]GM[4]SZ[15]PB[Zoë]PW[ ]C[a \\] (;];;B[hh]\n(;W[ig];B[al](;W[aa]))(;W[bb]))\n"
POS = "h8i7a12\n"
OPENINGS = "0,0, 1,-1\n-7,7\n"

SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "ansi": lambda text: text.encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
    "title": lambda text: ("Club night\n\n" + text).encode(),
    "upper": lambda text: text.upper().replace("ZOË", "Zoë").encode(),
    "lower": lambda text: text.lower().replace("zoë", "Zoë").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
}


def gist(data):
    return [
        (str(r.game.rules), r.game.first, " ".join(r.game.moves), r.result) for r in parse(data)
    ]


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_read_the_same_however_they_were_saved(way, tmp_path):
    save = SAVED_AS[way]
    assert gist(save(TEXT)) == [("3x3k3", "O", "a1 a2 b1 b2 c1", "O")]
    assert gist(save(PSQ)) == [("15x12k5", "X", "h8 i7 a12", "*")]
    assert gist(save(SGF)) == [("15x15k5", "X", "h8 i7 a12 a1", "*")]
    assert gist(save(POS)) == [("15x15k5", "X", "h8 i7 a12", "*")]
    assert (
        parse(save(TEXT))[0].players[Mark.X] == parse(save(SGF))[0].players[Mark.X] == Player("Zoë")
    )
    (tmp_path / "openings").write_bytes(save(OPENINGS))
    assert read_openings(tmp_path / "openings", Rules.parse("gomoku")) == [("h8", "i7"), ("a15",)]


@pytest.mark.parametrize(
    "moves", ["1. a1 a2 2. b1 b2", "a1,a2;b1\tb2", "a1a2b1b2", "Moves: a1 a2\nb1 b2"]
)
def test_moves_as_people_type_them(moves):
    assert gist(f"game = Classic\n{moves}") == [("3x3k3", "X", "a1 a2 b1 b2", "*")]


def test_the_first_format_is_written_and_read():
    saved = (
        "Game: flow\nX: Ann\nO: Computer\nComputer: O hard\nSeed: 7\nMaxMoves: 30\n"
        "Result: O\nReason: resignation\nb2 a1\n\n" + TEXT
    )
    first, _ = records = parse("Format: 1\n" + saved)
    assert (first.players[Mark.O].level, first.seed, first.game.max_moves) == ("hard", 7, 30)
    assert to_text(records) == saved


@given(any_game(), st.text(max_size=40), st.sampled_from(["resign", "forfeit", "agree_draw", None]))
def test_a_record_round_trips(game, name, ending):
    if ending and not game.outcome:
        getattr(game, ending)()
    players = {Mark.X: Player(name)} if Player(name).name else {}
    (again,) = parse(to_text([Record(game, players)]))
    assert (again.game.moves, again.game.position) == (game.moves, game.position)
    assert (again.game.outcome, again.players) == (game.outcome, players)


def test_several_games_and_set_up_stones():
    games = gist("(;SZ[9]RE[W+R];B[aa])\n(;AB[aa][bb]AW[cc];W[dd];B[])")
    assert games == [("9x9k5", "X", "a1", "O"), ("15x15k5", "O", "d4 pass", "*")]


def test_an_encoding_is_declared_or_given_and_never_guessed(tmp_path):
    def names(path, encoding=None):
        return [player.name for player in read(path, encoding)[0].players.values()]

    undeclared = Path(__file__).with_name("names-gbk.sgf")
    assert names(undeclared, "gbk") == ["王小明", "李华"] != names(undeclared)
    for encoding in ("cp1251", "utf-8"):  # An editor that saves as UTF-8 leaves the CA as it was.
        (tmp_path / "game").write_text("(;GM[4]CA[windows-1251]PB[Юрий];B[hh])", encoding)
        assert names(tmp_path / "game") == ["Юрий"]
    with pytest.raises(TicTacFlowError, match="'rot13' is not an encoding"):
        read_games(undeclared, encoding="rot13")


def test_half_a_chinese_character_does_not_end_an_sgf_value():
    data = "(;GM[4]C[梋好];B[hh]C[梋];W[ih])".encode("gbk")
    assert data.count(b"]") == 7
    assert gist(data) == [("15x15k5", "X", "h8 i8", "*")]


def test_sgf_text_in_another_encoding_than_declared():
    data = "(;GM[1]CA[UTF-8]SZ[15]C[乚];B[hh]C[乗];W[ih])".encode("gbk")
    assert gist(data) == [("15x15k5", "X", "h8 i8", "*")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("Dear diary", "no game found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        ("a1 b2 c3", "could be from many games"),
        ("X: Ann\nGame: classic", "line 1: this comes before"),
        ("\nGame: 3x3k9", "line 2: a line of 9"),
        ("Game: classic\nFormat: 4", "line 2: this version reads formats up to 3"),
        ("Game: classic\n\na1\nb2 a1", "line 4: move 3 is illegal: a1 is taken"),
        ("Game: classic\na1 bee2", "line 2: move 2 is illegal: 'bee2'"),
        ("Game: classic\na1 a2 b1 b2 c1 c2", "line 2: move 6 is illegal: the game is over"),
        ("Game: classic\nResult: O\na1 a2 b1 b2 c1", "line 2: the result says O, but .* X"),
        ("Game: classic\nResult: X\na1", "line 2: .* isn't over"),
        ("Game: classic\nResult: X\nReason: agreement", "line 2: the result says X"),
        ("Game: classic\nReason: resignation", "line 2: a resignation needs a Result"),
        ("Game: flow\nPosition: classic 3/3/3 X", "line 2: .* not of flow"),
        ("Game: classic\nPosition: X2/3/3 O\nFirst: X", "line 3: X can't move first"),
        ("Game: standard\nSwap2: -\nh8 i8 j8 k8", "line 2: .* which mark was chosen"),
        ("Game: classic\nFrist: O", "line 2: .* did you mean 'first'"),
        ("Game: classic\nX: Ann\nX: Ben", "line 3: a second"),
        ("Game: classic\nComputer: O mighty", "line 2: 'mighty' is not a level"),
        ("Game: flow\nMaxMoves: 0", "line 2: the move limit"),
        ("Piskvorky 15x15, 1:1, 0\n0,3,0", "line 2: 0,3 is off the board"),
        ("Piskvorky 15x15, 1:1, 0\n1,1,0\n2,x,0\n3,3,0", "line 3, '2,x,0', which is not a move"),
        ("Piskvorky 100x100, 1:1, 0", "line 1: sides run"),
        ("(;SZ[15]\n;B[hh];B[hi])", "line 2: move 2 is by the player who just moved"),
        ("(;SZ[15];B[hh]", "ends too soon"),
        ("(;GM[3];B[hh])", "not gomoku"),
        (b"(;\xa1FF[4];B[hh])", "line 1: '¡FF"),
        pytest.param("(;" * 100_000, "nested over 1000 deep", id="deep"),
        pytest.param("Game: classic\n" * 400_000, "over the limit of 5 MB", id="big"),
    ],
)
def test_damage_is_refused_with_its_cause(data, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        parse(data)


def test_a_complaint_names_the_file(tmp_path):
    with pytest.raises(TicTacFlowError, match=r"gone\.txt: it can't be read"):
        read(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,0, 1", "line 1: offsets come in pairs"),
        ("0,0\n8,0", "line 2: 8,0 from the centre is off"),
        ("hello", "no opening"),
        ("h8 i7 j\nh8", "line 1: move 3 is illegal"),
        ("O,0, 1,1\n0,0", "line 1: 'O' is not a whole number"),
    ],
)
def test_bad_openings(text, cause, tmp_path):
    (tmp_path / "openings").write_text(text)
    with pytest.raises(TicTacFlowError, match=cause):
        read_openings(tmp_path / "openings", Rules.parse("gomoku"))


@settings(max_examples=500)
@given(
    st.sampled_from([TEXT, PSQ, SGF, POS]),
    st.integers(0, 70),
    st.integers(0, 5),
    st.binary(max_size=4),
)
def test_any_damage_is_read_or_refused(sample, start, cut, patch):
    data = sample.encode()
    try:
        records = parse(data[:start] + patch + data[start + cut :])
    except TicTacFlowError as error:
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", str(error))
    else:
        assert [r.game.moves for r in parse(to_text(records))] == [r.game.moves for r in records]
