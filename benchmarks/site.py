"""The site's size, how soon it can be played, and its engine's speed, in Chromium.

Run `make site` first. Usage: python benchmarks/site.py [--site FOLDER] [--runs N] [--depth N]
"""

import argparse
import gzip
import shutil
import statistics
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, sync_playwright

PROJECT = Path(__file__).parents[1]
SETTLE_MILLISECONDS = 3000  # Long enough for one visit's background work to leave the next alone.

BARE_PAGE = """<script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  (await loadPyodide()).runPython("1");
  window.readyAt = performance.now();
</script>"""
# The time at which a tap on an empty cell would first be taken.
WATCH_FOR_A_MOVE = """const watch = setInterval(() => {
  if (!document.querySelector("#screen:not(.opening) [role=grid]:not([data-settling])")) return;
  window.readyAt = performance.now();
  clearInterval(watch);
}, 10)"""
SEARCH = """
import time
from tictacflow import Rules, engine
position = Rules.parse("gomoku").start().play("h8", "i7", "k10", "g9")
searcher, rates = engine.Searcher(), []
for _ in range({runs} + 1):  # The first also compiles.
    started = time.perf_counter()
    searcher.search(engine.Request(position, engine.Limits(depth={depth}, remembers=False)))
    rates.append(searcher.state.nodes / (time.perf_counter() - started))
found = f"{{searcher.state.nodes}} {{max(rates)}}"
"""
RUN_IN_A_WORKER = """async (program) => {
  const { startPython } = await import(new URL("runtime.js", location));
  return (await startPython(() => {}, false)).runPython(program);
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def sizes(files: list[Path]) -> str:
    contents = [file.read_bytes() for file in files]
    plain, zipped = sum(map(len, contents)), sum(len(gzip.compress(each)) for each in contents)
    return f"{len(files)} files, {plain / 1000:,.0f} KB, or {zipped / 1000:,.0f} KB gzipped"


def first_page_files(browser: BrowserContext, address: str, site: Path) -> list[Path]:
    """Return what is fetched to show the first page, while all that comes behind is held back."""
    page, fetched = browser.new_page(), set()
    for behind in ("**/site/worker.js", "**/match/*"):
        page.route(behind, lambda route: route.abort())
    page.on("response", lambda answer: fetched.add(answer.url.removeprefix(address)))
    page.goto(address)
    page.get_by_role("button", name="Play the computer").click(trial=True)
    page.close()
    return [site / (name or "index.html") for name in fetched if ":" not in name]


def seconds_until_ready(browser: BrowserContext, address: str) -> float:
    page = browser.new_page()
    page.add_init_script(WATCH_FOR_A_MOVE)
    page.goto(address)
    while not (ready_at := page.evaluate("window.readyAt")):
        page.wait_for_timeout(200)
    page.wait_for_timeout(SETTLE_MILLISECONDS)
    page.close()
    return ready_at / 1000


def measure(browser: BrowserContext, root: str, site: Path, runs: int, depth: int) -> None:
    address, bare = f"{root}site/", f"{root}bare/"
    print(f"First page: {sizes(first_page_files(browser, address, site))}")
    print(f"Whole site: {sizes([file for file in site.rglob('*') if file.is_file()])}")

    page = browser.new_page()
    page.goto(address)
    page.get_by_role("button", name="Play the computer").click()
    page.get_by_role("grid").click(trial=True)
    print(
        f"First visit, on loopback: a move after {page.evaluate('performance.now()') / 1000:.2f} s"
    )
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    page.wait_for_timeout(SETTLE_MILLISECONDS)
    program, native = SEARCH.format(runs=runs, depth=depth), {}
    nodes, rate = page.workers[0].evaluate(RUN_IN_A_WORKER, f"{program}found").split()
    match = page.url
    page.close()
    exec(program, native)
    native_nodes, native_rate = native["found"].split()
    print(
        f"Engine: {float(rate):,.0f} positions a second, {float(rate) / float(native_rate):.0%} of "
        f"native; {int(nodes):,} nodes against {int(native_nodes):,}"
    )

    seconds_until_ready(browser, bare)  # This fills the browser's cache, as our first visit did.
    pairs = [[seconds_until_ready(browser, each) for each in (match, bare)] for _ in range(runs)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"Second visit: a move after {ours:.2f} s, {ours / theirs:.2f} times the {theirs:.2f} s "
        "that a bare Pyodide takes to start"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=PROJECT / "site")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--depth", type=int, default=16)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        site = shutil.copytree(options.site, folder / "site")
        shutil.copytree(PROJECT / "node_modules" / "pyodide", folder / "bare")
        (folder / "bare" / "index.html").write_text(BARE_PAGE)
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        # A profile on disk, as a real browser has, keeps compiled code between visits.
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=shutil.which("chromium")
        )
        browser.set_default_timeout(120_000)
        measure(browser, f"http://127.0.0.1:{host.server_port}/", site, options.runs, options.depth)
        browser.close()


if __name__ == "__main__":
    main()
