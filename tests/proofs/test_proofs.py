"""`solve --proof` and `check`."""

import ast
import gzip
import itertools
import random
from pathlib import Path

import pytest
from commands import run
from strategies import after, crowded

from tictacflow import Mark, Position, Rules, TicTacFlowError, solve
from tictacflow.proofs import checker
from tictacflow.proofs.checker import ProofError
from tictacflow.proofs.writer import proof_lines
from tictacflow.support.deadline import Deadline

slow = pytest.mark.slow


def proof_of(position):
    return "\n".join(proof_lines(position, solve(position).value, Deadline()))


def verdict(text):
    first, *rest = text.split("\n")
    return checker.check(Position.parse(first), enumerate(rest, start=2))


@pytest.mark.parametrize(
    ("game", "moves", "winner"),
    [
        ("classic", "", None),
        ("classic", "a1 b1 b2", "X"),
        ("flow", "", "X"),
        ("flow", "a1", "O"),
        ("vanish", "", "X"),
        pytest.param("vanish", "b2", None, marks=slow),
        pytest.param("5x5k4", "", None, marks=slow),
        pytest.param("6x5k4", "", "X", marks=slow),
        pytest.param("gomoku", "h8 a1 i8 a15 j8 o1", "X", marks=slow),
    ],
)
def test_a_proof_holds(game, moves, winner):
    assert verdict(proof_of(after(game, moves))) == winner


@slow
@pytest.mark.parametrize("game", ["4x4k3", "5x4k4", "6x6k5", "5x5k3-exact", "7x7k5-renju"])
def test_endings_are_proven_and_the_other_result_never_is(game):
    dice = random.Random(game)
    for _ in range(20):
        position = crowded(Rules.parse(game), dice.randint(1, 7), dice, dice.choice(list(Mark)))
        value = solve(position).value
        winner = {"win": position.turn, "loss": position.turn.other, "draw": None}[value]
        assert verdict(proof_of(position)) is winner
        for false in {"win", "draw", "loss"} - {value}:
            forged = "\n".join(proof_lines(position, false, Deadline()))
            with pytest.raises(ProofError):
                verdict(forged)


@pytest.mark.parametrize("game", ["classic", "flow", "vanish"])
def test_no_line_can_be_left_out(game):
    lines = proof_of(after(game)).split("\n")
    for index in (
        index for index, line in enumerate(lines) if line and index > 1
    ):  # 1 is the format.
        with pytest.raises(ProofError):
            verdict("\n".join(lines[:index] + lines[index + 1 :]))


PAIRED = "6x1k3 6 X\nO draws:\nStart: pairs b1-c1 d1-e1\nX draws:\nStart: c1, pairs d1-e1\nEnd"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("b1-c1 d1-e1", "a1-d1 c1-f1", "line 3: some line is not stopped"),
        ("b1-c1 d1-e1", "b1-d1", "line 3: some line is not stopped"),
        ("b1-c1 d1-e1", "b1-c1 c1-d1", "each used once"),
        ("pairs d1-e1", "pairs c1-d1", "must be of empty cells"),
        ("6x1k3", "6x1k2", "some line is not stopped"),
        ("6x1k3", "6x1k3-exact", "don't hold in this game"),
        ("O draws:\nStart: pairs b1-c1 d1-e1\n", "", "one for each side"),
        ("O draws", "X draws", "line 3: a reply is missing"),
        ("O draws", "O wins", "can't win"),
        ("\nEnd", "", "cut short"),
        ("Start: c1", "Start: z9", "line 5: z9 is off the board"),
        ("Start: c1", "Start c1", "line 5: this is no heading"),
    ],
)
def test_a_false_pairing_is_rejected(old, new, fault):
    assert verdict(PAIRED) is None
    with pytest.raises(ProofError, match=fault):
        verdict(PAIRED.replace(old, new))


def test_a_missing_reply_and_another_game_are_rejected():
    proof = proof_of(after("flow"))
    with pytest.raises(ProofError, match="line 5: there is no reply to b1"):
        verdict(proof.replace("  b1: a1, then 3\n", ""))
    with pytest.raises(ProofError, match="doesn't lead to the position of 2"):
        verdict(proof.replace("then 3", "then 2"))
    with pytest.raises(ProofError, match="doesn't lead to the position of 9"):
        verdict(proof.replace("then 4", "then 9"))
    with pytest.raises(ProofError, match="line 5: this is a position of"):
        verdict(proof.replace("flow3", "vanish3", 1))
    with pytest.raises(ProofError, match="there is no reply"):
        verdict(proof.replace("flow3", "vanish3"))


def test_a_cycle_draws_but_does_not_win():
    endless = proof_of(after("7x1k3-vanish3"))
    assert verdict(endless) is None
    with pytest.raises(ProofError, match="may not go back"):
        verdict(endless.replace("X draws", "X wins"))


def test_the_checker_knows_only_the_rules():
    files = Path(checker.__file__).parent.glob("*.py")
    nodes = ast.walk(ast.parse("".join(file.read_text("utf-8") for file in files)))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    ours = {name.removeprefix("tictacflow.") for name in modules if "tictacflow" in name}
    outside = {name for name in ours if not name.startswith("proofs.checker")}
    assert outside == {"core", "support.cores", "support.errors"}


@slow
def test_the_commands(tmp_path):
    path = tmp_path / "flow.proof"
    assert run("solve", "flow", "--proof", path).returncode == 0
    text = path.read_text()
    path.write_text(text.upper().replace("\n", "\r\n\r\n"), "utf-16", newline="")
    assert "from 3x3k3-flow3 / X, X wins" in run("check", path).stdout
    path.write_text(text[:100])
    assert run("check", path).returncode == 1
    assert run("solve", "flow", "b2", "--proof", path).returncode == 0

    path.write_text("my notes")
    for arguments, cause in [
        (("check", path), "is no proof"),
        (("solve", "flow", "--proof", path), "something other than a proof"),
        (("solve", "flow", "--proof", tmp_path / "no" / "file"), "can't be written"),
    ]:
        done = run(*arguments)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert path.read_text() == "my notes"


@slow
def test_a_proof_that_would_be_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("tictacflow.proofs.writer._MOST_STEPS_IN_MEMORY", 50)
    with pytest.raises(ValueError, match="limit of 50 steps"):
        proof_of(after("4x4k4-flow3"))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["3x2k3-reuse3", "2x2k2-reuse2"])
def test_a_game_that_goes_on_when_the_board_is_full_has_a_proof(game, tmp_path):
    assert run("solve", game, "--proof", tmp_path / "proof").returncode == 0
    assert "The proof holds" in run("check", tmp_path / "proof").stdout


@pytest.mark.parametrize(
    ("opening", "fault"),
    [
        (["X wins:"], "line 1: a strategy begins with one line for the start"),
        (["X wins:", "Start: b2, then 1", "1. flow b2/ O"], "line 4: a move is answered twice"),
    ],
)
def test_an_endless_proof_is_refused_at_its_first_bad_line(opening, fault):
    lines = enumerate(itertools.chain(opening, itertools.repeat("a1: b1")))
    with pytest.raises(checker.ProofError, match=fault):
        checker.check(Position.parse("flow / X"), lines)


def test_a_proof_may_state_no_format_but_not_a_later_one():
    start, proof = Position.parse("classic XX1/OO1/3 X"), ["X wins:", "Start: c1", "End"]
    assert checker.check(start, enumerate(proof)) == "X"
    with pytest.raises(TicTacFlowError, match="only proofs up to format 2"):
        checker.check(start, enumerate(["Format: 3", *proof]))


@pytest.mark.parametrize(("game", "winner"), [("5x4k4", None), ("vanish", "X")])
def test_a_proof_that_f60d9f3_wrote_still_holds(game, winner):
    assert verdict(Path(__file__).with_name(f"f60d9f3-{game}.proof").read_text()) == winner


@slow
def test_a_compressed_proof_is_checked_unless_it_is_damaged(tmp_path):
    path = tmp_path / "flow.proof.gz"
    for _ in range(2):  # The second replaces the first.
        assert run("solve", "flow", "--proof", path).returncode == 0
    sound = path.read_bytes()
    assert gzip.decompress(sound).decode().strip() == proof_of(after("flow"))
    assert "X wins" in run("check", path).stdout
    for damaged in (sound[:-20], sound[:20] + bytes(50) + sound[70:], b"my notes"):
        path.write_bytes(damaged)
        done = run("check", path)
        assert (done.returncode, "is no proof" in done.stderr) == (2, True), done.stderr
