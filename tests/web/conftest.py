import os
import shutil
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from web.harness import Server

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# A name that a shared server answers to. The browser sends it to loopback but doesn't trust it as
# it trusts localhost, so the page runs as it does on a phone.
SHARED_NAME = f"{socket.gethostname().partition('.')[0].lower()}.local"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    # The WebUI features are the window's own controls, which would cost each visitor a second.
    "--disable-features=DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,"
    "PaintHolding,Translate,InitialWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {SHARED_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP = {"viewport": {"width": 900, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

PATIENCE = 60_000  # Milliseconds. Only a test that is failing waits this long.

expect.set_options(timeout=PATIENCE)


def missing(what):
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(what)
    pytest.skip(what)


def stop(server):
    server.kill()
    assert "Traceback" not in server.log.read_text()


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


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        places = (os.environ.get("TICTACFLOW_BROWSER"), *BROWSERS)
        found = (shutil.which(place) for place in places if place)
        path = next(filter(None, found), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing(
                "no browser: put chromium on PATH, name one in TICTACFLOW_BROWSER, "
                "or run `playwright install chromium`"
            )
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visitor(browser):
    """Open a page in a browser profile of its own. No page may raise, or break the policy."""
    contexts, faults = [], []

    def arrive(server, phone=False, shared=False, **options):
        url = f"http://{SHARED_NAME}:{server.port}" if shared else server.url
        device = {"reduced_motion": "reduce", **(PHONE if phone else DESKTOP), **options}
        context = browser.new_context(base_url=url, **device)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        contexts.append(context)
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        missing("no axe-core: run `npm install --no-package-lock`")
    return AXE.read_text(encoding="utf-8")
