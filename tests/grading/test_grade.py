import pytest
from commands import run

from tictacflow import Rules
from tictacflow.grading.exam import Exam

pytestmark = pytest.mark.slow

SOLVER = """
from tictacflow import solve_moves


def choose(position):
    solutions, order = solve_moves(position), ["loss", "draw", "win"]
    return {pick}(position.legal_moves[::{step}], key=lambda m: order.index(solutions[m].value))
"""


def solver_bot(write, pick="max", step=1):
    return write("bot.py", SOLVER.replace("{pick}", pick).replace("{step}", str(step)))


@pytest.mark.parametrize("step", [1, -1], ids=["the first best move", "the last"])
def test_any_move_that_keeps_the_value_passes(step, write):
    done = run("grade", "classic", solver_bot(write, step=step))
    assert (done.returncode, done.stderr) == (0, "")
    assert "bot passes" in done.stdout
    assert "(100%)" in done.stdout


@pytest.mark.windows
def test_the_shortest_failing_game_comes_first(bot):
    done = run("grade", "classic", bot("first"))
    assert done.returncode == 1
    assert done.stdout.startswith(
        "The shortest games that go wrong:\n\n"
        "  After a1, with O to move:\n"
        "      a b c\n"
        "    1 X . .\n"
        "    2 . . .\n"
        "    3 . . .\n"
        "  It played b1, which turns a draw into a loss\n"
        "  Right: b2\n\n"
    )
    assert done.stdout.count("It played") == 3


def test_a_bot_is_asked_once_in_every_position_that_it_can_meet(bot, table, tmp_path):
    def met(position, mark):
        if position.outcome:
            return set()
        if position.turn == mark:
            return {position} | met(position.play(position.legal_moves[0]), mark)
        return set().union(*(met(position.play(move), mark) for move in position.legal_moves))

    spy = bot("spy", "print(repr(position), file=open('asked', 'a'))")
    run("grade", "classic", spy, "--csv", tmp_path / "t.csv")
    start = Rules.parse("classic").start()
    expected = sorted(map(repr, met(start, "X") | met(start, "O")))
    assert sorted((tmp_path / "asked").read_text().splitlines()) == expected
    assert table(tmp_path / "t.csv")["spy"]["positions"] == str(len(expected))


def test_grading_stops_at_the_first_time_out(bot):
    done = run("grade", "classic", bot("slow", "while position['b1']: pass"), "--time", 0.3)
    assert done.returncode == 1
    assert "slow.py, line 3: while position['b1']: pass" in done.stdout
    assert "(--time allows more)" in done.stdout
    assert "grading stopped with 1 of 3 moves right" in done.stdout


def test_a_folder_gets_a_row_a_student(bot, cs50, write, table, tmp_path):
    cs50("class/ann")
    write("class/ben/tictactoe.py", "def minimax(board):\n    raise NotImplementedError")
    write("class/cy/tictactoe.py", "def minimax(board)")
    bot("class/dee")
    done = run("grade", "classic", tmp_path / "class", "--csv", tmp_path / "t.csv")

    assert done.returncode == 1
    assert done.stdout.endswith("1 of 4 passed.\n")
    ann, ben, cy, dee = table(tmp_path / "t.csv").values()
    assert (ann["bot"], ann["percent"], ann["result"], ann["problem"]) == (
        "ann",
        "100.0",
        "pass",
        "",
    )
    assert (ben["percent"], ben["result"]) == ("0.0", "fail")
    assert "tictactoe.py, line 2: raise NotImplementedError" in ben["problem"]
    assert (cy["percent"], cy["result"]) == ("", "stopped")
    assert dee["problem"] == "after a1, it played b1, which turns a draw into a loss"


@pytest.mark.parametrize(("pick", "verdict"), [("max", "passes: 200 of"), ("min", "fails: 0 of")])
def test_a_bigger_game_is_sampled_where_a_move_can_be_wrong(pick, verdict, write):
    done = run("grade", "4x4k4", solver_bot(write, pick))
    assert "a sample of 200 positions" in done.stdout
    assert verdict in done.stdout


def test_the_sample_is_always_the_same():
    rules = Rules.parse("4x4k3")
    assert Exam(rules).sample == Exam(rules).sample != []


def test_a_game_that_takes_long_to_solve_is_refused_at_once():
    done = run("grade", "5x5k4-flow4", "random")
    assert done.returncode == 2
    assert "run 'tictacflow solve 5x5k4-flow4' first" in done.stderr


def test_the_csv_never_replaces_the_bot(bot):
    path = bot("ann")
    before = path.read_bytes()
    assert run("grade", "classic", path, "--csv", path).returncode == 2
    assert path.read_bytes() == before
