import csv
import sys
import textwrap
import time

import psutil
import pytest

CS50 = """
from helpers import LINES

X, O, EMPTY = "X", "O", None

def player(board):
    return X if sum(row.count(EMPTY) for row in board) % 2 else O

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def result(board, action):
    if action not in actions(board):
        raise ValueError("illegal move")
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after

def winner(board):
    lines = ["".join(board[i][j] or "." for i, j in line) for line in LINES]
    return X if "XXX" in lines else O if "OOO" in lines else None

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]

KNOWN = {}

def value(board):
    key = str(board)
    if key not in KNOWN:
        if terminal(board):
            KNOWN[key] = utility(board)
        else:
            pick = max if player(board) == X else min
            KNOWN[key] = pick(value(result(board, action)) for action in actions(board))
    return KNOWN[key]

def minimax(board):
    assert type(board) is list and all(type(row) is list for row in board)
    assert {repr(mark) for row in board for mark in row} <= {"'X'", "'O'", "None"}
    if terminal(board):
        return None
    pick = max if player(board) == X else min
    return pick(actions(board), key=lambda action: value(result(board, action)))
"""
CS50_HELPERS = """
LINES = [[(i, j) for j in range(3)] for i in range(3)]
LINES += [[(i, j) for i in range(3)] for j in range(3)]
LINES += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]
"""


@pytest.fixture
def write(tmp_path):
    """Write a file under the test's folder."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def bot(write):
    """Write a bot whose `choose` starts, on line 3, with `body` and then takes the first cell."""

    def bot(name, body="pass", imports="os, random, subprocess, sys, time"):
        lines = textwrap.indent(f"{body}\nreturn position.legal_moves[0]", "    ")
        return write(f"{name}.py", f"import {imports}\ndef choose(position):\n{lines}\n")

    return bot


@pytest.fixture
def cs50(write):
    """Write a student's folder as CS50 AI hands it out, with a right answer in it."""

    def cs50(folder):
        write(f"{folder}/helpers.py", CS50_HELPERS)
        write(f"{folder}/runner.py", "import pygame\nimport tictactoe as ttt\n")
        return write(f"{folder}/tictactoe.py", CS50)

    return cs50


@pytest.fixture
def answer():
    """Return a right answer to CS50's exercise as one text, with any (old, new) changes made."""

    def answer(*changes):
        source = CS50.replace("from helpers import LINES", CS50_HELPERS)
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        return source

    return answer


@pytest.fixture
def engine(write):
    """Write an executable that runs Python code."""

    def engine(name, code):
        script = write(f"engines/{name}.txt", code)
        if sys.platform == "win32":
            return write(f"engines/{name}.bat", f'@"{sys.executable}" -u "{script}"')
        program = write(f"engines/{name}", f'#!/bin/sh\nexec "{sys.executable}" -u "{script}"\n')
        program.chmod(0o755)
        return program

    return engine


@pytest.fixture
def table():
    """Read a CSV file as its rows by bot."""

    def table(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row["bot"]: row for row in csv.DictReader(file)}

    return table


@pytest.fixture
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait_until


@pytest.fixture
def gone():
    """Tell whether a process has ended."""

    def gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return gone
