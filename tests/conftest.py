import os

import pytest
from hypothesis import HealthCheck, settings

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
