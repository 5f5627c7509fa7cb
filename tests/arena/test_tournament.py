import os
import subprocess
import sys
from collections import Counter

import pytest
from commands import run

from tictacflow import Mark, Position, Rules, TicTacFlowError, read_games
from tictacflow.arena.bots import Bot
from tictacflow.arena.host import Host
from tictacflow.arena.standings import Standing
from tictacflow.arena.tournament import Tournament
from tictacflow.records import read

pytestmark = pytest.mark.slow


def seats(record):
    return tuple(record.players[mark].name for mark in Mark)


@pytest.mark.windows
def test_the_table_the_csv_and_the_records_agree(bot, table, tmp_path):
    games, scores = tmp_path / "games.txt", tmp_path / "scores.csv"
    bots = [bot("first"), bot("last", "return position.legal_moves[-1].upper()"), "random"]
    done = run("arena", "classic", *bots, "--games", 4, "--save", games, "--csv", scores)

    assert (done.returncode, done.stderr) == (0, "")
    assert scores.read_text().startswith("bot,games,wins,draws,losses,forfeits,points\n")
    records = read(games)
    assert sorted(Counter(map(seats, records)).values()) == [2] * 6
    winners = Counter(r.players[r.game.outcome.winner].name for r in records if r.result != "draw")
    rows = table(scores)
    assert set(rows) == {"first", "last", "random"}
    for name, row in rows.items():
        assert (row["games"], row["forfeits"], int(row["wins"])) == ("8", "0", winners[name])
        assert int(row["points"]) == 2 * int(row["wins"]) + int(row["draws"])
        assert list(row.values()) in [line.split()[:7] for line in done.stdout.splitlines()]


def test_every_pair_of_a_class_meets_from_both_sides(bot, tmp_path):
    for number in range(19):
        bot(f"class/student{number}")
    run("arena", "classic", tmp_path / "class", "--jobs", 1, "--save", tmp_path / "games.txt")
    meetings = [seats(record) for record in read(tmp_path / "games.txt")]
    assert len(meetings) == len(set(meetings)) == 19 * 18


def test_one_seed_repeats_a_tournament_however_many_jobs(bot, write, tmp_path):
    bots = [
        bot("lucky", "return random.choice(list(set(position.legal_moves)))"),
        bot("arrays", "return str(numpy.random.choice(position.legal_moves))", imports="numpy"),
        write(
            "counter.py",
            """
            from tally import turns
            def choose(position):
                return position.legal_moves[next(turns) % len(position.legal_moves)]
            """,
        ),
        "random",
    ]
    write("tally.py", "import itertools\nturns = itertools.count()")

    def games(seed, jobs):
        path = tmp_path / "games.txt"
        run("arena", "flow", *bots, "--games", 6, "--seed", seed, "--jobs", jobs, "--save", path)
        assert "forfeit" not in path.read_text()
        return [record.game.moves for record in read(path)]

    once = games(seed=7, jobs=1)
    assert once == games(seed=7, jobs=3) != games(seed=8, jobs=1)
    assert len(set(once)) > 30


def test_each_opening_is_played_from_both_sides(write, tmp_path):
    openings, games = write("openings.txt", "0,0, 1,-1\n-2,2\n"), tmp_path / "games.txt"
    run("arena", "5x5k4", "random", "random", "--openings", openings, "--save", games)
    assert [(record.game.moves[0], seats(record)[0]) for record in read(games)] == [
        ("c3", "random"),
        ("c3", "random (2)"),
        ("a5", "random"),
        ("a5", "random (2)"),
    ]


def test_a_level_loads_off_the_clock(table, tmp_path):
    scores = tmp_path / "scores.csv"
    options = ["--games", 6, "--time", 0.2, "--jobs", 1, "--csv", scores]
    assert run("arena", "classic", "Best", "random", *options).returncode == 0
    assert table(scores)["best"]["losses"] == "0"


@pytest.mark.windows
def test_a_folder_holds_files_and_students_folders(bot, cs50, write, table, tmp_path):
    cs50("class/ann")
    cs50("class/ben/unzipped")
    write("class/ben/unzipped/helpers.py", "raise ValueError('only Ben has this helper')")
    bot("class/cy", imports="shared")
    write("class/shared.py", "")
    write("class/dee.py", "def chose(position): pass")
    write("class/__MACOSX/ann/tictactoe.py", "")
    write("class/notes.txt", "")
    done = run("arena", "classic", tmp_path / "class", "--time", 20, "--csv", tmp_path / "t.csv")

    rows = table(tmp_path / "t.csv")
    assert set(rows) == {"ann", "ben", "cy", "dee"}
    assert (rows["ann"]["wins"], rows["cy"]["forfeits"]) == ("6", "0")
    assert "helpers.py, line 1: raise ValueError('only Ben has this helper')" in done.stdout
    assert not list(tmp_path.rglob("__pycache__"))


def test_files_of_one_name_are_named_after_their_folders(bot, table, tmp_path):
    run("arena", "classic", bot("ann/bot"), bot("ben/bot"), "--csv", tmp_path / "t.csv")
    assert set(table(tmp_path / "t.csv")) == {"ann", "ben"}


@pytest.mark.windows
def test_a_bot_reads_its_own_folder_and_may_share_a_library_s_name(bot, write, table, tmp_path):
    write("ann/first.txt", "b2")
    body = "assert open('first.txt').read() == 'b2'; random.random()"
    run("arena", "classic", bot("ann/random", body), bot("json"), "--csv", tmp_path / "t.csv")
    assert [row["forfeits"] for row in table(tmp_path / "t.csv").values()] == ["0", "0"]


@pytest.mark.windows
def test_names_stay_text(bot, table, tmp_path):
    names = ["=1+1", "@ann", "a;-b", "007", "20231", "[bold]李"]
    bots = map(bot, names)
    done = run("arena", "classic", *bots, "--games", 1, "--jobs", 1, "--csv", tmp_path / "t.csv")
    assert set(table(tmp_path / "t.csv")) == {"'=1+1", "'@ann", "a;'-b", "'007", *names[4:]}
    assert all(name in done.stdout for name in names)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "two bots or more"),
        (["random", "beast"], "'beast' is not a bot"),
        (["random", ""], "'' is not a bot"),
        (["random", "random", "--games", "0"], "--games"),
        (["random", "random", "--time", "0"], "--time"),
        (["random", "random", "--openings", "absent.txt"], "absent.txt"),
        (["random", "random", "--csv", "absent/t.csv"], "can't be written"),
        (["random", "random", "--save", "."], "is not a file"),
        (["random", "random", "--save", os.devnull], "is not a file"),
        (["random", "random", "--save", "one", "--csv", "./one"], "a file each"),
        (["random", "."], "holds no Python file"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("arena", "classic", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("option", ["--save", "--csv"])
def test_only_an_earlier_result_is_replaced(option, bot, write, tmp_path):
    for precious in (bot("ann"), write("match.txt", "Game: classic\nX: Ann\nO: Ben\nb2\n")):
        before = precious.read_bytes()
        done = run("arena", "classic", "random", "random", option, precious)
        assert (done.returncode, done.stdout, precious.read_bytes()) == (2, "", before)
        assert "already holds something" in done.stderr

    for name in ("old", "new"):
        assert (
            run("arena", "classic", bot(name), "random", option, tmp_path / "out").returncode == 0
        )
    assert "new" in (tmp_path / "out").read_text()
    assert "old" not in (tmp_path / "out").read_text()


def test_margins_shrink_with_games_and_with_draws_but_never_vanish():
    assert Standing("even", wins=48, losses=48).margin == pytest.approx(0.098)
    assert Standing("longer", wins=198, losses=198).margin == pytest.approx(0.049)
    assert Standing("drawn", draws=96).margin == pytest.approx(0.0196)
    assert Standing("sweep", wins=6).margin == pytest.approx(0.248, abs=0.001)


def test_games_that_repeat_get_no_margin(bot):
    done = run("arena", "classic", bot("ann"), bot("ben"), "--games", 4)
    assert "Margin" not in done.stdout
    assert "Margin" in run("arena", "classic", "random", "random", "--games", 4, "--seed", 1).stdout


def test_a_level_sees_a_repetition_coming():
    host = Host(Rules.parse("flow").start(), 1, "best")
    moves = ("c3 a3 b2 a1 a2 b1 c1 b3 " * 3).split()[:21]
    host.seed(1)
    assert host.choose(*moves[:5]) != "b1"  # Every move loses, and that one soonest.
    assert host.choose(*moves) == "b1"  # Now it draws.


def test_games_start_from_a_position(bot, tmp_path):
    start, games = "3x3k3 1XX/3/3 O", tmp_path / "games.txt"
    run(
        "arena",
        start,
        bot("first"),
        bot("last", "return position.legal_moves[-1]"),
        "--save",
        games,
    )
    records = read(games)
    assert [record.game.start.notation for record in records] == [start] * 2
    assert {r.players[Mark.O].name: r.game.moves[0] for r in records} == {
        "first": "a1",
        "last": "c3",
    }


def test_swap2(bot, tmp_path):
    games = tmp_path / "games.txt"
    run("arena", "9x9k5-renju", bot("first"), bot("bad", "return 'a1'"), "--swap2", "--save", games)
    seen = {seats(r): (r.swap2.actions, r.result, r.game.outcome.reason) for r in read(games)}
    assert seen == {
        ("first", "bad"): (("a1", "b1", "c1", "O"), "X", "forfeit"),
        ("bad", "first"): (("a1",), "O", "forfeit"),
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"swap2": True}, "too small for swap2"),
        ({"swap2": True, "openings": [["a1"]]}, "one way to begin"),
        ({"position": Position.parse("classic XXX/OO1/3 O")}, "already over"),
        ({"position": Position.parse("classic XX1/3/3 O")}, "taking turns could reach"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(options, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        Tournament(Rules.parse("classic"), [Bot("e", "engine", "e")] * 2, 2, 1, 0, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="only Unix can limit the size of files")
def test_a_full_disk_leaves_whole_games_or_else_the_earlier_file(tmp_path):
    def play(room):
        limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
        program = f"{limit}; from tictacflow.cli import main; main()"
        arguments = ["arena", "classic", "random", "easy", "--games=40", "--save", path]
        done = subprocess.run([sys.executable, "-Bc", program, *arguments], capture_output=True)
        assert (done.returncode, b"can't be written" in done.stderr) == (2, True)

    path = tmp_path / "games.txt"
    play(room=1000)
    games, saved = read_games(path), path.read_bytes()
    assert len(games) > 5
    assert all(game.outcome for game in games)
    play(room=70)
    assert path.read_bytes() == saved
