import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from web.conftest import own_server, server  # noqa: F401

from page.hosting import SHARED_NAME, FileHost

PROJECT = Path(__file__).parents[2]
AXE = PROJECT / "node_modules" / "axe-core" / "axe.min.js"
# The first is Chromium without its windows, which opens a page in a fraction of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    # The WebUI features are the window's own controls, which would cost each visitor a second.
    "--disable-features=DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,"
    "PaintHolding,Translate,InitialWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--js-flags=--liftoff-only",  # No visit lasts long enough to repay optimising Python itself.
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {SHARED_NAME} 127.0.0.1, MAP localhost 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP = {"viewport": {"width": 900, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# In milliseconds. Only a test that is failing waits this long.
PATIENCE = int(os.environ.get("TICTACFLOW_PATIENCE", 60)) * 1000

# Waiting these out would be much of each test's time: a control that has just appeared takes no
# press for 350 ms, and the others are pauses before a reply or a retry. A test of the first
# installs a clock, which replaces this.
HURRY = """{
  const wait = setTimeout, sooner = {350: 30, 400: 0, 450: 0, 700: 0, 800: 50, 2000: 50};
  window.setTimeout = (work, time, ...rest) => wait(work, sooner[time] ?? time, ...rest);
  delete window.AudioContext;
}"""

expect.set_options(timeout=PATIENCE)


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        places = (os.environ.get("TICTACFLOW_BROWSER"), *BROWSERS)
        found = (shutil.which(place) for place in places if place)
        path = next(filter(None, found), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip(
                "no browser: put chromium on PATH, name one in TICTACFLOW_BROWSER, "
                "or run `playwright install chromium`"
            )
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visitor(browser):
    """Open a page in a browser profile of its own. No page may raise, or break the policy."""
    contexts, faults = [], []

    def arrive(place, phone=False, shared=False, **options):
        url = place.url.replace("127.0.0.1", SHARED_NAME) if shared else place.url
        device = {"reduced_motion": "reduce", **(PHONE if phone else DESKTOP), **options}
        context = browser.new_context(base_url=url, **device)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(HURRY)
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
    """Return a check that axe finds no violation on a page, of any rule or `only` of some."""
    if not AXE.exists():
        pytest.skip("no axe-core: run `npm install --no-package-lock`")
    source = AXE.read_text(encoding="utf-8")
    run = """async (runOnly) => {
      const options = {resultTypes: ["violations"], preload: false, ...(runOnly && {runOnly})};
      const {violations} = await axe.run(options);
      return violations.flatMap(({id, nodes}) => nodes.map(({html}) => [id, html]));
    }"""

    def audit(page, only=None):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        assert page.evaluate(run, only) == []

    return audit


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder in TICTACFLOW_SITE, or else a new build, which all of pytest's workers share."""
    if "TICTACFLOW_SITE" in os.environ:
        return Path(os.environ["TICTACFLOW_SITE"]).resolve()
    if not (shutil.which("node") and (PROJECT / "node_modules" / "pyodide").exists()):
        pytest.skip("no Pyodide: install Node, and run `npm install --no-package-lock`")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            subprocess.run([sys.executable, PROJECT / "tools/site/build.py", folder], check=True)
    return folder


@pytest.fixture
def host(site):
    with FileHost(site) as running:
        yield running
