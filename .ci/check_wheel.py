"""Installs a wheel, or a requirement given as an argument, in a new environment, and uses it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def output(*command: object, typed: str = "") -> str:
    """Run a command that must succeed, and return what it printed."""
    words = list(map(str, command))
    return subprocess.check_output(words, input=typed, text=True, errors="replace", timeout=900)


def install(folder: Path) -> Path:
    """Return the scripts folder of a new environment that holds the project."""
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    if not sys.argv[1:]:
        output(scripts / "python", *PIP, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    output(scripts / "python", *PIP, "install", *sys.argv[1:], *folder.glob("*.whl"))
    return scripts


def check_commands(scripts: Path) -> None:
    command = scripts / "tictacflow"
    assert output(command, "--version").startswith("tictacflow ")
    assert "Score: Ann 2, Ben 0" in output(command, "play", typed="Ann\nBen\nx\n1\n4\n2\n5\n3\nn\n")
    assert json.loads(output(command, "solve", "flow", "--json"))["plies"] == 9

    # Nothing is cached yet, so these two make the machine code at the same time.
    arguments = [str(command), "hint", "gomoku", "h8", "a1", "i8", "a3", "j8", "a5", "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as hint:
        replies = output(
            scripts / "pbrain-tictacflow", typed="START 15\nINFO timeout_turn 100\nBEGIN\n"
        )
        assert json.loads(hint.communicate()[0])["value"] == "win"
    assert re.search(r"^\d+,\d+$", replies, re.MULTILINE)
    assert json.loads(output(*arguments))["value"] == "win"


def check_web(scripts: Path) -> None:
    command = [str(scripts / "tictacflow"), "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout or ())
            address = next(filter(None, found))[0].rstrip("/")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = fetch(address, timeout=30).read().decode()
            (script, *_) = re.findall(r'<script[^>]* src="([^"]+)"', page)
            assert "javascript" in fetch(f"{address}/{script}").headers["Content-Type"]
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        os.environ["TICTACFLOW_HOME"] = str(folder / "home")
        scripts = install(folder)
        os.chdir(folder)
        assert list(folder.glob("env/**/tictacflow/py.typed"))
        assert not list(folder.glob("env/**/numba"))
        check_commands(scripts)
        check_web(scripts)
        os.chdir(CHECKOUT)
    print("The installed copy plays, solves, hints, serves its page and speaks Gomocup.")


if __name__ == "__main__":
    main()
