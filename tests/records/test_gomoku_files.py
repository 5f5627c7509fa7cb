"""Reading the files of gomoku's programs and sites."""

import pytest

from tictacflow import Mark, TicTacFlowError, parse_games
from tictacflow.records import parse

PLAYOK = '[Black "ann"]\n[White "ben"]\n[GameType "61,15"]\n\n'
RENJUNET = """<?xml version="1.0"?>
<database><rules><rule id="1" name="RIF" category="1"/><rule id="2" name="Gomoku - Swap2"/>
<rule id="3" name="Caro"/></rules>
<players><player id="1" name="Ann" surname="Lée"/><player id="2" surname="B &amp; B"/></players>
<games><game black="1" white="2" rule="1" bresult="0"><move>h8 a1
i9</move><info>b2</info></game>
<game black="2" white="1" rule="2" bresult="0.5"><move>h8</move></game></games></database>
"""
RENLIB = """    A B C D E F G H I J K L M N O
 15 . . . . . . . . . . . . . . . 15
  1 O . . . . . . . . . . . . . . 1
  ----- Text Board -----

  Black    White
    1 H8     2 A1
    3 J10
"""


def gist(text):
    return [
        (game.rules.name, " ".join(game.moves), end and (end.winner, end.reason))
        for game in parse_games(text)
        for end in [game.outcome]
    ]


def names(data):
    return [[str(record.players[mark]) for mark in Mark] for record in parse(data)]


def sgf(root, points):
    nodes = (f";{'BW'[ply % 2]}[{point}]" for ply, point in enumerate(points.split()))
    return f"(;GM[4]SZ[15]{root}{''.join(nodes)})"


SIX = "cc ao dc oo ec aa gc oa hc ho fc"


@pytest.mark.parametrize(
    ("root", "points", "ending"),
    [
        ("", SIX, ("X", "line")),
        ("RU[Renju]", SIX, ("O", "foul")),
        ("RU[4]RE[W+1]", SIX, ("O", "foul")),
        ("RU[1]", SIX, None),
        ("RU[Renju]", "gh ao fh oo hi aa hj oa hh", ("O", "foul")),
        ("RU[Standard]", "cc aj dc bj ec cj gc dj hc oo fc ej", ("O", "line")),
        ("RE[B+1]TE[Black win by time forfeit]", "hh", ("X", "forfeit")),
        ("RE[B+1]TE[Black win by opponent crash]", "hh", ("X", "forfeit")),
        ("RE[W+1]TE[White win by adjudication]", "hh", ("O", "resignation")),
        ("", "hh tt tt", (None, "agreement")),
    ],
)
def test_sgf_endings(root, points, ending):
    assert gist(sgf(root, points))[0][2] == ending


def test_sgf_set_up_and_passes():
    (game,) = parse_games("(;GM[4]SZ[15]AB[hh:jh][ej][ek]AW[gh][aa][bb]AE[bb]PL[B])")
    x, o = ["h8", "i8", "j8", "e10", "e11"], ["g8", "a1"]
    assert (game.start, game.moves) == (game.rules.position(x, o, Mark.X), ())
    assert gist("(;B[hh];W[];B[ii])") == [("gomoku", "h8 pass i9", None)]
    assert gist("(;SZ[20];B[tt])") == [("20x20k5", "t20", None)]


def test_sgf_as_its_standard_means_it():
    assert gist("(;SiZe[19];Black[hh])") == [("19x19k5", "h8", None)]
    assert gist("(;GM[1]KM[6.5]SZ[15];B[hh])") == [("gomoku", "h8", None)]
    data = "(;CA[ISO-8859-2]PB[Łuk\\\nasz]PW[a\\]b];B[hh])".encode("iso-8859-2")
    assert names(data) == [["Łukasz", "a]b"]]


def test_playok():
    won = PLAYOK + "1. h8 a1 2. i8 white 3. -- a3 4. j8 a5 5. k8 a7 6.\nl8 1-0\n\n"
    swapped = PLAYOK + "1. h8 a1 2. i8 black 3. a3 j8 1-0\n"
    assert gist(won + swapped) == [
        ("standard", "h8 a15 i8 a13 j8 a11 k8 a9 l8", ("X", "line")),
        ("standard", "h8 a15 i8 a13 j8", ("O", "resignation")),
    ]
    assert names(won + swapped) == [["ann", "ben"], ["ben", "ann"]]


def test_renjunet():
    assert gist(RENJUNET) == [
        ("renju", "h8 a15 i7", ("O", "resignation")),
        ("standard", "h8", (None, "agreement")),
    ]
    assert names(RENJUNET) == [["Ann Lée", "B & B"], ["B & B", "Ann Lée"]]


def test_renlib():
    assert gist(RENLIB * 2) == [("renju", "h8 a15 j6", None)] * 2


@pytest.mark.parametrize("text", [PLAYOK + "1. h8 a1 *\n", RENJUNET, RENLIB])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_however_they_were_saved(text, encoding):
    (record, *_) = parse(f"Club night\n\n{text}".replace("\n", "\r\n").encode(encoding))
    assert record.game.moves[:2] == ("h8", "a15")


def test_a_psq_names_its_league():
    assert gist("Piskvorky 15x15, 8:8, 0\n8,8,0\na.zip\nb.zip\n-1\n1,Renju\n")[0][0] == "renju"


def test_bare_moves_are_a_game_a_line():
    assert [moves for _, moves, _ in gist("h8i9j10\ng7g8\nh8")] == ["h8 i9 j10", "g7 g8", "h8"]
    assert [moves for _, moves, _ in gist("Room B2\nh8 i9\nj10")] == ["h8 i9 j10"]


PSQ = "Piskvorky 15x15, 8:8, 0\n8,8,0\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;RU[Caro];B[hh])", "the rule 'Caro'"),
        ("(;RU[8];B[hh])", "caro"),
        ("(;GM[1]SZ[19]KM[6.5]RU[Japanese]RE[B+3.5];B[pd];W[dp])", "game of Go"),
        ("(;GM[1]SZ[19]KM[6.5];B[pd])", "game of Go"),
        (sgf("RE[W+R]", SIX), "says that O wins, but in gomoku X wins"),
        (sgf("RU[Renju]", f"{SIX} bb"), "move 12 .* was a foul"),
        ("(;B[hh];AW[aa])", "AW sets stones up after"),
        ("(;B[hh])\n;W[aa])", "line 2: a move stands outside"),
        ("Game: gomoku\nRule: renju\nh8", "line 2: the header 'Rule'"),
        ("Game: gomoku\nSetup: h8", "line 2: the header 'Setup'"),
        ("Rule: renju\nh8i9", "line 1: the header 'Rule'"),
        ("Game: classic\na1 b2\nc3: b1", "line 3: 'c3: b1' is neither"),
        ("Game: classic\nMvoes: a1 b2", "line 2: 'mvoes' is not a header"),
        ("h8 i7 j\nGame: gomoku", "line 1: this comes before"),
        ("h8 i7 j\n\nnotes\nk9", "line 1: move 3"),
        (PSQ + "7,1", "line 3: '7,1' seems cut short"),
        (PSQ + "7,", "line 3: '7,' is not a move"),
        (PSQ + "3,x,4\n", "line 3: '3,x,4' is not a move"),
        (PSQ + "3,,4\na\nb\n", "line 3: '3,,4' is not a move"),
        (PSQ + "a\nb\n-1\n1,Caro", "line 6: the rule 'Caro'"),
        (PLAYOK + "1. h8 a1 2. a1", "line 5: move 3 is illegal: a1 is taken"),
        (PLAYOK + "1. h8 a16", "a16 is off the board"),
        (PLAYOK.replace("61", "20"), "line 3: GameType '20,15'"),
        ('[Event "?"]\n1. e4 e5', "no header says"),
        (RENLIB.replace("3 J10", "4 J10"), "line 8: expected 3 and a cell"),
        (RENJUNET.replace('rule="2"', 'rule="3"'), "line 7: the rule 'Caro'"),
        (RENJUNET.replace("i9", "i"), "line 5: move 3"),
        (RENJUNET[:-20], "ends too soon"),
        ('<!DOCTYPE d [<!ENTITY a "h8">]><database>&a;</database>', "entity"),
        ("<?xml version='1.0'?><svg/>", "no game found"),
    ],
)
def test_what_would_be_misread_is_refused(text, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        parse_games(text)
