"""How long the computer's first answer takes, as a multiple of the wait for `play`'s first prompt.

Run it with the Python of a fresh install. "First use" has an empty cache. It needs Linux.
Given another version's `src` folder, it times the first screen against that one's prompt.
"""

import os
import pty
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
SCRIPTS = Path(sys.executable).parent
BOARD = "BOARD\n7,7,1\n8,8,2\nDONE\n"
# Each is a command, what is typed, and the text that ends the wait.
PROMPT = "tictacflow play", "", ":"
WORK = [
    ("tictacflow hint gomoku h8 i9 --time 0.05", "", "Likely line"),
    ("tictacflow solve flow", "", "Best line"),
    ("tictacflow solve 5x5k4", "", "Best line"),
    ("pbrain-tictacflow", f"START 15\nINFO timeout_turn 70\n{BOARD}", ","),
]


def wait_for(home: str, command: str, typed: str, text: str) -> tuple[float, dict]:
    """Return the seconds until a command prints some text, and its memory then in MB."""
    program, *arguments = command.split()
    environment = {**os.environ, "TICTACFLOW_HOME": home}
    started, pipe, printed = time.perf_counter(), subprocess.PIPE, b""
    with subprocess.Popen(
        [SCRIPTS / program, *arguments], stdin=pipe, stdout=pipe, env=environment, bufsize=0
    ) as child:
        child.stdin.write(typed.encode())
        while text.encode() not in printed:
            printed += child.stdout.read(4096) or sys.exit(f"{command} printed {printed}")
        seconds = time.perf_counter() - started
        status = Path(f"/proc/{child.pid}/status").read_text(encoding="utf-8")
    return seconds, {key: int(kb) / 1024 for key, kb in re.findall(r"(\w+):\s+(\d+) kB", status)}


def wait_at_terminal(home: str, arguments: list[str], text: bytes, source: str | None) -> float:
    """Return the seconds until a command shows some text in a terminal."""
    environment = {**os.environ, "TICTACFLOW_HOME": home, "TERM": "xterm-256color"}
    environment |= {"PYTHONPATH": source} if source else {}
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "tictacflow", *arguments]
    started, printed = time.perf_counter(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as child:
        os.close(theirs)
        while text not in printed:
            printed += os.read(ours, 65536)
        seconds = time.perf_counter() - started
        child.kill()
    os.close(ours)
    return seconds


def compare_first_screens(other: str) -> None:
    for arguments, text in (([], b"Which game?"), (["play"], b"your name?")):
        with tempfile.TemporaryDirectory() as home:
            runs = [
                [wait_at_terminal(home, arguments, text, source) for source in (None, other)]
                for _ in range(5 * RUNS)
            ]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        name = " ".join(["tictacflow", *arguments])
        print(f"`{name}`: {ours:.3f} s against {theirs:.3f} s, or {ours / theirs:.2f} times")


def main() -> None:
    print("| Work | First use | Later |\n|---|---|---|")
    prompts = []
    for work in WORK:
        ratios = []
        for _ in range(RUNS):
            with tempfile.TemporaryDirectory() as home:
                prompts.append(wait_for(home, *PROMPT)[0])
                ratios.append([wait_for(home, *work)[0] / prompts[-1] for _ in range(2)])
        first, later = map(statistics.median, zip(*ratios, strict=True))
        print(f"| `{work[0].removeprefix('tictacflow ')}` | {first:.1f} | {later:.1f} |")
    print(f"The first prompt: {statistics.median(prompts):.3f} s")

    tight = f"INFO max_memory {70 << 20}\nSTART 20\nINFO rule 4\nINFO timeout_turn 3000\n{BOARD}"
    with tempfile.TemporaryDirectory() as home:
        for use in ("first use", "later"):
            memory = wait_for(home, "pbrain-tictacflow", tight, ",")[1]
            own, peak = memory["RssAnon"], memory["VmHWM"]
            print(f"pbrain in 70 MB, {use}: {own:.0f} MB its own, {peak:.0f} MB with libraries")


if __name__ == "__main__":
    compare_first_screens(sys.argv[1]) if sys.argv[1:] else main()
