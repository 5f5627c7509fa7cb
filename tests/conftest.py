import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tictacflow.kernels.loading import UNITS, lower_stale

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory):
    """Keep saves, tables and databases out of the real user's folders."""
    os.environ["TICTACFLOW_HOME"] = str(tmp_path_factory.mktemp("home"))


def pytest_sessionstart():
    # A run in the background ignores Ctrl-C, and would pass that on to the programs under test.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    lower_stale(*UNITS)  # Now, so that no test's time limit has to allow for it.
