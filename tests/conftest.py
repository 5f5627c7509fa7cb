import gc
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tictacflow.kernels.loading import UNITS, load, lower_stale

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# Machine code takes seconds to make, so it is made once, and lasts from one run to the next.
SHARED_HOME = Path(__file__).parents[1] / ".pytest_cache" / sys.platform


def with_kernels(folder):
    shutil.copytree(SHARED_HOME / "cache" / "kernels", folder / "cache" / "kernels")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory):
    """Keep saves, tables and databases out of the real user's folders."""
    os.environ["TICTACFLOW_HOME"] = str(with_kernels(tmp_path_factory.mktemp("home")))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Give one test folders of its own, which hold nothing but machine code."""
    monkeypatch.setenv("TICTACFLOW_HOME", str(with_kernels(tmp_path / "home")))
    return tmp_path / "home"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


def pytest_sessionstart(session):
    # A run in the background ignores Ctrl-C, and would pass that on to the programs under test.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.set_threshold(100_000)  # Some tests hold every position of a game, and none is garbage.
    if not hasattr(
        session.config, "workerinput"
    ):  # Now, so that no time limit has to allow for it.
        os.environ["TICTACFLOW_HOME"] = str(SHARED_HOME)
        lower_stale(*UNITS)
        for unit in UNITS:
            load(unit)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nWith --no-skips, the skipped tests count as failures.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
