"""The site's size, how soon it can be played on Slow 4G, and its engine's speed, in Chromium.

Run `make site` first. Usage: python benchmarks/site.py [--site FOLDER] [--runs N] [--depth N]
"""

import argparse
import gzip
import mimetypes
import shutil
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

PROJECT = Path(__file__).parents[1]
SMALL_GAMES = ("flow", "classic", "vanish")
ON_DEMAND = ("book", "decoders", "editor", "workshop")
# Chromium's "Slow 4G". The host applies it, so that it holds for the workers' requests too.
ROUND_TRIP_SECONDS, BYTES_A_SECOND = 0.562, 1_440_000 / 8
PACKET_BYTES = 4000
CPU_SLOWDOWN = 4
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

BARE_PAGE = b"<!doctype html><title>Bare</title><button class=preset>Play</button>"
# A player who presses each thing as soon as it takes a press, and notes the time.
PLAYER = """(async (game) => {
  const find = async (selector) => {
    const ready = `${selector}:not(.opening *, [inert] *, [data-settling], [data-settling] *)`;
    while (!document.querySelector(ready)) await new Promise((go) => setTimeout(go, 10));
    return document.querySelector(ready);
  };
  const whenPainted = async () => {
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() / 1000;
  };
  await find(".preset");
  const shown = await whenPainted();
  if (!game) return { shown };
  (await find(`.preset [value=${game}]`)).click();
  (await find("#play-computer")).click();
  (await find(`.cell[value=${game === "gomoku" ? "h8" : "b2"}][aria-disabled=false]`)).click();
  await find(".cell .mark.O");
  return { shown, answered: await whenPainted() };
})"""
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
  const { startPython } = await import(location);
  return (await startPython(() => {})).runPython(program);
}"""


@cache
def as_sent(file: Path) -> bytes:
    """Return a file gzipped, as a host sends it. The build has gzipped the `.bin` files itself."""
    return file.read_bytes() if file.suffix == ".bin" else gzip.compress(file.read_bytes())


class SlowHost(ThreadingHTTPServer):
    """Every answer comes a round trip late, and all of them share one line."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), SlowHandler)
        self.site, self.url = site, f"http://127.0.0.1:{self.server_port}/"
        self._lock, self._free_at = threading.Lock(), 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def wait_for_line(self, size: int) -> None:
        with self._lock:
            self._free_at = due = (
                max(self._free_at, time.monotonic() - 0.005) + size / BYTES_A_SECOND
            )
        time.sleep(max(0, due - time.monotonic()))


class SlowHandler(BaseHTTPRequestHandler):
    server: SlowHost

    def do_GET(self) -> None:
        time.sleep(ROUND_TRIP_SECONDS)
        file = self.server.site / (self.path[1:] or "index.html")
        if file.name != "bare.html" and not file.is_file():
            self.send_error(404)
            return
        body = gzip.compress(BARE_PAGE) if file.name == "bare.html" else as_sent(file)
        with suppress(ConnectionError):  # The page has been closed.
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
            self.send_header("Content-Length", str(len(body)))
            if file.suffix != ".bin":
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            for start in range(0, len(body), PACKET_BYTES):
                packet = body[start : start + PACKET_BYTES]
                self.server.wait_for_line(len(packet))
                self.wfile.write(packet)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def new_browser(playwright: Playwright) -> Iterator[BrowserContext]:
    """A profile on disk, as a real browser has, keeps compiled code between visits."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=path, **PHONE
        )
        with browser:
            yield browser


def visit(browser: BrowserContext, address: str, game: str = "") -> tuple[Page, dict[str, float]]:
    """Return the seconds until the games are `shown`, and until a move is `answered`."""
    page = browser.new_page()
    session = browser.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.add_init_script(f"window.times = {PLAYER}({game!r})")
    page.goto(address, wait_until="commit")
    times = page.evaluate("window.times")
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return page, times


def report(title: str, seconds: list[float]) -> None:
    each = ", ".join(f"{it:.2f}" for it in seconds)
    print(f"{title}: {statistics.median(seconds):.2f} s ({each})", flush=True)


def report_sizes(site: Path) -> None:
    sizes = {file.name: len(as_sent(file)) for file in site.rglob("*") if file.is_file()}
    whole = sum(sizes.values())
    needed = sum(size for name, size in sizes.items() if not name.startswith(ON_DEMAND))
    print(f"The first page: {sizes['index.html'] / 1e3:.0f} KB gzipped")
    print(f"All that games need: {needed / 1e6:.2f} MB; all: {whole / 1e6:.2f} MB")


def report_first_visits(playwright: Playwright, address: str, runs: int) -> None:
    bare, visits = [], []
    for run in range(runs):
        with new_browser(playwright) as browser:
            bare.append(visit(browser, f"{address}bare.html")[1]["shown"])
            visits.append(visit(browser, address, SMALL_GAMES[run % len(SMALL_GAMES)])[1])
    report("A bare page", bare)
    report("First visit, the games are shown", [it["shown"] for it in visits])
    report("First visit, a move in a small game is answered", [it["answered"] for it in visits])


def report_engine(page: Page, runs: int, depth: int) -> None:
    program, native = SEARCH.format(runs=runs, depth=depth), {}
    nodes, rate = page.workers[0].evaluate(RUN_IN_A_WORKER, f"{program}found").split()
    exec(program, native)
    native_nodes, native_rate = native["found"].split()
    print(
        f"Engine: {float(rate):,.0f} positions a second, {float(rate) / float(native_rate):.0%} of "
        f"native; {int(nodes):,} nodes against {int(native_nodes):,}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=PROJECT / "site")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--depth", type=int, default=16)
    options = parser.parse_args()
    report_sizes(options.site)
    with SlowHost(options.site) as host, sync_playwright() as playwright:
        report_first_visits(playwright, host.url, options.runs)
        with new_browser(playwright) as browser:
            page, times = visit(browser, host.url, "gomoku")
            report("First visit, a move in gomoku is answered", [times["answered"]])
            page.evaluate("navigator.serviceWorker.ready.then(() => null)")
            report_engine(page, options.runs, options.depth)
            answered = []
            for game in (*(SMALL_GAMES * options.runs)[: options.runs], "gomoku"):
                page.close()
                page, times = visit(browser, host.url, game)
                answered.append(times["answered"])
            report("Second visit, a move in a small game is answered", answered[:-1])
            report("Second visit, a move in gomoku is answered", answered[-1:])


if __name__ == "__main__":
    main()
