import tracemalloc

import pytest
from commands import run
from hypothesis import given
from hypothesis import strategies as st
from strategies import VARIANTS, any_game

from tictacflow import (
    Game,
    Mark,
    Player,
    Position,
    Rules,
    TicTacFlowError,
    format_games,
    parse_games,
    read_games,
    write_games,
)
from tictacflow.core import Swap2
from tictacflow.records import Record, parse, psq, sgf_writing, to_text, writing


def played(name, moves="", ending=None):
    game = Game(Rules.parse(name))
    for move in moves.split():
        game.play(move)
    if ending:
        getattr(game, ending)()
    return game


def whole(game):
    return game.start, game.moves, game.outcome


def test_format_2_is_written_only_where_it_is_needed():
    start = Position.parse("classic X1O/1X1/3 O")
    assert format_games([Game(start.rules, start=start), played("classic", "a1")]) == (
        "Game: classic\nFormat: 2\nPosition: 3x3k3 X1O/1X1/3 O\nResult: *\n\n"
        "Game: classic\nResult: *\na1\n"
    )
    assert "Format: 2" in format_games([played("renju")])
    assert "Format: 2" in format_games([played("gomoku", "pass")])


def test_a_note_from_format_1_is_still_a_note():
    saved = "Game: classic\nPosition: by the window\nRoom: B2\nResult: *\n"
    assert to_text(parse(saved)) == saved


@pytest.mark.parametrize(
    "actions", ["", "h8", "h8 i8 j8 X", "h8 i8 j8 add a1", "a1 b1 c1 add d1 e1 O"]
)
def test_swap2_is_kept_at_any_stage(actions):
    opening = Swap2(Rules.parse("standard")).play(*actions.split())
    assert parse(to_text([Record(opening.game(), swap2=opening)]))[0].swap2 == opening


FIVES = st.builds(
    Rules, st.integers(5, 8), st.integers(5, 8), st.just(5), variant=st.sampled_from(VARIANTS)
)


@given(any_game(FIVES), st.integers(0, 9), st.sampled_from(["resign", "forfeit", "pass_turn"]))
def test_any_gomoku_survives_both_formats(source, set_up, last):
    set_up = min(set_up, max(len(source.moves) - 1, 0))
    game = Game(source.rules, start=list(source.positions())[set_up])
    for move in source.moves[set_up:]:
        game.play(move)
    if not game.outcome:
        getattr(game, last)()
    for text in (format_games([game]), sgf_writing.write(Record(game))):
        assert [whole(again) for again in parse_games(text)] == [whole(game)]


@given(st.text('a1,;]\\( "-:', min_size=1, max_size=8).filter(str.strip))
def test_a_name_is_never_taken_for_anything_else(name):
    record = Record(played("gomoku", "h8"), dict.fromkeys(Mark, Player(name)))
    assert parse(sgf_writing.write(record))[0].players == record.players
    assert parse(psq.write(record))[0].game.moves == ("h8",)


def test_the_suffix_chooses_the_format(tmp_path):
    game = played("15x12k5", "h8 a12")
    for name, start in [("a.SGF", "(;FF[4]"), ("a.psq", "Piskvorky 15x12"), ("a", "Game:")]:
        write_games([game], str(tmp_path / name))
        assert (tmp_path / name).read_text().startswith(start)
        assert [whole(again) for again in read_games(tmp_path / name)] == [whole(game)]


@pytest.mark.parametrize(
    ("name", "games", "cause"),
    [
        ("a.sgf", [played("flow")], "SGF can't hold flow"),
        ("a.psq", [played("renju")], "the rules of renju"),
        ("a.psq", [played("gomoku", "pass")], "a pass"),
        ("a.psq", [played("gomoku", "h8", "resign")], "ending by resignation"),
        ("a.psq", [played("gomoku")] * 2, "game 2: .* more than one game"),
    ],
)
def test_a_format_says_what_it_cannot_hold(name, games, cause, tmp_path):
    (tmp_path / name).write_text("kept")
    with pytest.raises(TicTacFlowError, match=cause):
        write_games(games, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.slow
def test_the_command(tmp_path):
    source, out, essay = tmp_path / "in.txt", tmp_path / "out.sgf", tmp_path / "essay.txt"
    source.write_text("Game: renju\nX: Ann\nh8\n\nGame: classic\na1\n")
    refused = run("convert", source, out)
    assert (refused.returncode, out.exists()) == (2, False)
    assert "game 2: SGF can't hold classic" in refused.stderr
    assert "left out 1" in run("convert", source, out, "--skip").stdout
    assert "RU[Renju]PB[Ann]\n;B[hh])" in out.read_text()
    essay.write_text("Dear diary")
    assert "other than games" in run("convert", source, essay).stderr
    assert "file to be read" in run("convert", source, source).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("head", "game", "tail"),
    [
        ("", "(;B[hh]C[{}])", ""),
        ("", "Game: renju\n# {}\nh8\n", ""),
        ("<database>", "<game><move>h8</move><info>{}</info></game>", "</database>"),
    ],
)
def test_memory_does_not_grow_with_the_file(head, game, tail, tmp_path):
    source, reports = tmp_path / "in", []
    source.write_text(head + game.format("words " * 2000) * 700 + tail)
    parse(b"h8 i9")  # What this imports is no part of the measure.
    tracemalloc.start()
    try:
        writing.convert(source, tmp_path / "out.sgf", reports.append)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert reports == [None] * 700
    assert peak < source.stat().st_size / 2
