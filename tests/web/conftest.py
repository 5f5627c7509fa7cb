import pytest
from web.harness import Server


def stop(server):
    server.kill()
    faults = server.log.read_text().split("Traceback")[1:]
    # On Windows, Python itself complains if a process's parent is killed while it is starting.
    assert not [fault for fault in faults if "spawn_main" not in fault or "_serve" in fault]


@pytest.fixture(scope="session")
def server(tmp_path_factory, _private_folders):
    running = Server(tmp_path_factory.mktemp("web"))
    yield running
    stop(running)


@pytest.fixture
def own_server(tmp_path):
    """Start a server that this test may kill or cramp."""
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path, *flags, **options))
        return started[-1]

    yield start
    for running in started:
        stop(running)
