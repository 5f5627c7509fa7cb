"""The page that needs no server, from a plain file host under a sub-path."""

import gzip
import json
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from page.hosting import SUB_PATH
from page.pages import (
    button,
    cell,
    choose,
    expect_cell,
    expect_moves,
    expect_score,
    expect_status,
    go_home,
    open_record,
    play,
    start,
)

pytestmark = pytest.mark.slow

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15"
COMPILE_A_TRAMPOLINE = """() => {
  try { new WebAssembly.Module(new TextEncoder().encode("trampoline_call")) }
  catch (error) { return error.message }
}"""
FAIL_TRANSACTIONS = """(times) => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = () => {
    if (!--times) IDBDatabase.prototype.transaction = transaction;
    throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
  };
}"""
FULL = "throw new DOMException('', 'QuotaExceededError')"


def await_offline_copy(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def await_python(page):
    """Until Python has a match, its steps wait in the browser's storage."""
    page.wait_for_selector("#moves", state="attached")
    waiting = "Object.values(localStorage).some((kept) => kept.includes('\"steps\":[{'))"
    page.evaluate(
        f"async () => {{ while ({waiting}) await new Promise((go) => setTimeout(go, 50)) }}"
    )


def test_after_one_visit_everything_works_offline(host, visitor):
    page, elsewhere = visitor(host), []
    page.context.on("request", lambda sent: host.url[:-12] in sent.url or elsewhere.append(sent))
    play(start(page, "Play the computer", level="Best"), "a1")
    expect_cell(page, "b2, O, last move")  # Every other reply loses.
    await_offline_copy(page)
    assert not elsewhere
    assert all(path.startswith(SUB_PATH) for path in host.asked)
    assert sum(".wasm" in path for path in host.asked) == 1
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], host.url)

    host.go_offline()
    page.close()
    page = page.context.new_page()
    page.goto("./")
    page.get_by_role("link", name="Ann v Computer").click()
    play(page, "b1")
    expect_cell(page, "c1, O, last move")
    button(page, "Hint").click()
    expect_cell(page, "a3, empty, suggested")
    choose(page, "Cell values", "switch")
    expect_cell(page, "c3, empty, loss in 1")
    play(page, "c3")
    expect_status(page, "Computer wins")
    button(page, "Review").click()
    expect(page.locator("#advice")).to_contain_text("block this row")
    with page.expect_download() as download:
        choose(page, "Download the record")
    open_record(page, download.value.path().read_text(encoding="utf-8"))
    expect_status(page, "Computer wins")
    open_record(page, "(;GM[4]SZ[15]CA[ISO-8859-2]RU[Renju];B[hh];W[hi])")
    expect_cell(page, "h7, White, last move")
    open_record(page, "<database><game><move>h8 a1</move></game></database>")
    expect_moves(page, "h8", "a1")


def test_the_book_of_gomoku_is_fetched_only_when_it_is_needed(host, visitor):
    page = start(visitor(host), "Play the computer", "Gomoku", level="Best")
    play(page, "h8")
    expect(page.locator("#moves button")).to_have_count(2)
    await_offline_copy(page)
    assert not any("book" in path for path in host.asked)
    choose(page, "Resign")
    button(page, "Yes, resign").click()
    button(page, "Rematch").click()
    expect_moves(page, "h8")
    expect(page.locator("#news")).to_contain_text("the first player has a proven win")
    assert any("book" in path for path in host.asked)
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_contain_text("best play beats you")


def test_all_that_games_need_is_under_5_5_mb_gzipped(site):
    on_demand = "book|decoders|editor|workshop"
    files = [file for file in site.rglob("*.*") if not re.match(on_demand, file.name)]
    sizes = [
        len(gzip.compress(file.read_bytes(), 1 if file.suffix == ".bin" else 6)) for file in files
    ]
    assert 0 < sum(sizes) < 5_500_000


def check_nodes_against_native_code(worker):
    program = """
from tictacflow import Rules, engine
searcher, position = engine.Searcher(), Rules.parse("renju").start().play("h8", "i7", "k10", "g9")
line = searcher.search(engine.Request(position, engine.Limits(depth=10, remembers=False)))
found = f"{searcher.state.nodes} {line}"
"""
    native = {}
    exec(program, native)
    assert native["searcher"].state.nodes > 1000
    run = """async (program) => {
      const { startPython } = await import(location);
      return (await startPython(() => {})).runPython(program);
    }"""
    assert worker.evaluate(run, f"{program}found") == native["found"]


def test_the_engine_searches_as_native_code_does_and_undo_never_waits_for_it(host, visitor):
    page = start(visitor(host, user_agent=IPHONE), "Play the computer", "Gomoku", level="Best")
    play(page, "h8")
    expect(page.locator("#moves button")).to_have_count(2)
    # With its clock stopped, the computer would think for ever.
    computer = page.workers[1]
    computer.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    play(page, "a1")
    page.wait_for_timeout(300)
    expect_status(page, "Computer is thinking")
    button(page, "Undo").click()
    expect_cell(page, "a1, empty")
    computer.evaluate("delete performance.now")  # A worker answers only once it has stopped.
    play(page, "o15")
    expect(page.locator("#moves button")).to_have_count(4)
    assert computer.evaluate(COMPILE_A_TRAMPOLINE) == "wasm-gc is avoided on iOS"
    check_nodes_against_native_code(page.workers[0])


def check_play_without_storage(page, match):
    button(page, "Undo").click()
    expect_moves(page)
    play(page, "c3")
    expect(page.get_by_text("storage is blocked or full")).to_be_visible()
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name=match).click()
    expect(page.locator("#moves button").first).to_have_text("c3")


def test_small_games_need_no_python_which_takes_them_over_whatever_goes_wrong(host, visitor):
    arrives = threading.Event()
    host.drops = lambda path: ".wasm" in path and not arrives.is_set() and arrives.wait(60)
    page = visitor(host)
    page.goto("./")
    page.get_by_role("radio", name="Gomoku").check()
    button(page, "Two players").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("radio", name="Classic").click()  # A change of mind holds.
    play(page, "a1 a2 b1 b2 c1")
    expect(page.locator("#loading")).to_be_hidden()
    button(page, "Rematch").click()
    play(page, "b2 a1")
    button(page, "Undo").click()
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_contain_text("Try")
    page.reload()
    expect_score(page, 2, 0)

    choose(page, "Link")
    expect(page.get_by_role("progressbar")).to_be_visible()
    host.drops = lambda path: ".wasm" in path
    arrives.set()
    expect(page.get_by_text("The game couldn")).to_be_visible()
    host.drops = lambda path: False
    button(page, "Try again").click()
    button(page, "Done").click()
    expect(page.locator("#loading")).to_be_hidden()
    expect_score(page, 2, 0)
    expect_moves(page, "b2")

    service, match = page.workers[-1], page.url
    service.evaluate(FAIL_TRANSACTIONS, 2)  # It reopens the database, and tries again.
    button(page, "Redo").click()
    expect_moves(page, "b2", "a1")
    go_home(page)
    expect(page.locator("#latest a")).to_be_visible()
    service.evaluate(FAIL_TRANSACTIONS, 3)
    page.goto(match)
    expect(page.locator("#failure-reason")).to_contain_text("storage failed")
    go_home(page)
    page.locator("#latest a").click()
    button(page, "Undo").click()
    expect_moves(page, "b2")
    service.evaluate(f"() => {{ IDBObjectStore.prototype.put = () => {{{FULL}}} }}")
    check_play_without_storage(page, "Player 1 v Player 2")


def test_two_tabs_keep_up_and_cannot_undo_each_others_moves(host, visitor):
    first = start(visitor(host))
    await_python(first)
    second, deaf = first.context.new_page(), first.context.new_page()
    deaf.add_init_script(
        "Object.defineProperty(BroadcastChannel.prototype, 'onmessage', {set() {}})"
    )
    for tab in (second, deaf):
        tab.goto(first.url)
    with deaf.expect_download():  # Only Python can write a record, so now this tab has it.
        choose(deaf, "Download the record")
    play(first, "b2")
    play(second, "a1")
    expect_moves(first, "b2", "a1")
    cell(deaf, "c3").click()
    expect(deaf.get_by_role("alert")).to_contain_text("moved on")
    expect_moves(deaf, "b2", "a1")


def test_play_goes_on_when_storage_is_blocked(host, visitor, tmp_path):
    page = visitor(host, shared=True)  # Over plain HTTP there is no cache either.
    page.add_init_script(f"Object.defineProperty(window, 'localStorage', {{get() {{{FULL}}}}})")
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    with next(host.folder.glob("*/runtime/worker.js")).open("a") as script:
        script.write(f"indexedDB.open = () => {{{FULL}}};")
    play(start(page, "Play the computer"), "a1")
    expect(page.locator("#moves button")).to_have_count(2)
    with page.expect_download():
        choose(page, "Download the record")
    check_play_without_storage(page, "Ann v Computer")


def test_a_new_version_takes_over_only_between_games(host, visitor, tmp_path):
    def versions_in_use(page):
        names = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
        return set(re.findall(f"{SUB_PATH}(\\w+)/", json.dumps(names)))

    page = start(visitor(host))
    play(page, "b2")
    await_offline_copy(page)
    (old,) = versions_in_use(page)
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    (host.folder / old).rename(host.folder / "newer")
    for file in filter(lambda path: path.is_file(), host.folder.iterdir()):
        file.write_bytes(file.read_bytes().replace(old.encode(), b"newer"))
    page.evaluate(
        """async () => {
          const kept = await (await navigator.serviceWorker.ready).update();
          while (!kept.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
        }"""
    )

    other = page.context.new_page()
    other.goto("./")  # This tab is between games, but the first is not.
    expect(other.get_by_role("link", name="Ann v Ben")).to_be_visible()
    other.close()
    page.reload()
    play(page, "a1")
    assert versions_in_use(page) == {old}

    with page.expect_event("load"):
        page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Ann v Ben").click()
    expect_moves(page, "b2", "a1")
    assert versions_in_use(page) == {"newer"}
    assert page.evaluate("caches.keys()") == [f"{host.url}newer/"]
