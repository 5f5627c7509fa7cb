"""Confines a bot with bubblewrap: it sees the system, Python, our rules and its own work alone."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tictacflow.arena.bots import Bot
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import printable

_PACKAGE = Path(__file__).parents[1]
_HIDDEN = ("coach", "engine", "grading", "kernels", "proofs", "solver")
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_KEPT_VARIABLES = ("LANG", "LC_ALL", "LD_LIBRARY_PATH", "PATH", "PYTHONPATH")
_TRIAL_SECONDS = 60


class Sandbox:
    """A way to confine each of these bots. It is refused at once if the system has none."""

    def __init__(self, bots: Sequence[Bot]) -> None:
        works = [Path(bot.folder or bot.source) for bot in bots if bot.kind != "built in"]
        self._others = {path for work in works for path in (work, *work.parents)}
        program = shutil.which("bwrap") if sys.platform == "linux" else None
        if program is None:
            remedy = (
                "install it, as with 'apt install bubblewrap'"
                if sys.platform == "linux"
                else "that runs only on Linux, so use WSL or a virtual machine"
            )
            raise TicTacFlowError(f"--sandbox needs bubblewrap: {remedy}")
        self._confining = [program, *_confinement()]
        trial = [*self._confining, sys.executable, "-P", "-c", "import tictacflow.arena.host"]
        done = subprocess.run(trial, capture_output=True, timeout=_TRIAL_SECONDS, check=False)
        if done.returncode:
            cause = printable(done.stderr.decode(errors="replace"))[-200:]
            raise TicTacFlowError(
                f"--sandbox can't confine bots here ({cause}). Let bubblewrap make user "
                "namespaces, which Docker and Ubuntu's AppArmor forbid, or use a virtual machine"
            )

    def confine(self, bot: Bot, command: Sequence[str]) -> list[str]:
        """Return the command that runs another inside a bot's sandbox."""
        file = Path(bot.source)
        if bot.folder:
            shown = ["--bind", bot.folder, bot.folder]
        elif bot.kind == "engine":
            shown = ["--ro-bind", str(file.parent), str(file.parent)]
        else:
            shown = [word for path in self._needed_by(file) for word in ("--ro-bind", path, path)]
        return [*self._confining, *shown, "--chdir", str(file.parent), *command]

    def _needed_by(self, file: Path) -> list[str]:
        """Return a file that lies among others, and those that it names if they are no bot's."""
        nearby = [it for it in file.parent.iterdir() if it.suffix.lower() != ".zip"]
        nearby = [it for it in nearby if it not in self._others]
        needed = [file]
        for path in needed:
            if path.suffix == ".py" and path.is_file():
                words = set(re.findall(r"[\w-]+", path.read_text("utf-8", errors="replace")))
                needed += [it for it in nearby if it.stem in words and it not in needed]
        return list(map(str, needed))


def _confinement() -> list[str]:
    words = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--clearenv"]
    words += ["--as-pid-1"]  # One process fewer to start, to watch and to end.
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for folder in dict.fromkeys([*_SYSTEM, sys.base_prefix, sys.prefix, str(_PACKAGE)]):
        words += ["--ro-bind-try", folder, folder]
    for name in _HIDDEN:
        words += ["--tmpfs", str(_PACKAGE / name)]
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    for name, value in {**kept, "HOME": "/tmp", "PYTHONHASHSEED": "0"}.items():
        words += ["--setenv", name, value]
    return words
