"""The workshop, and a tournament on the projector."""

import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from commands import COMMAND
from playwright.sync_api import expect

from page.pages import button, choose, expect_cell, expect_status, play

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
RANDOM = """import random
def choose(position):
    print("<b>thinking</b>")
    return random.choice(position.legal_moves)
"""


def type_code(page, code):
    page.get_by_role("textbox", name="bot.py").press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    page.keyboard.insert_text(code)


def press(page, name, headline):
    button(page, name).click()
    expect(page.locator("#bot-headline")).to_contain_text(headline)


def test_a_pupil_writes_tests_and_plays_a_bot_offline(host, visitor, axe):
    page = visitor(host)
    page.goto("")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    host.go_offline()
    page.reload()
    choose(page, "Write a bot", role="link", menu="More")
    press(page, "Test", "140 of 232 moves right")
    expect_cell(page, "b1, empty, mistake")
    axe(page)

    type_code(page, RANDOM)
    press(page, "Check this step", "Step 1 is done.")
    press(page, "Play it", "Your turn")
    play(page, "b2")
    expect(page.locator("#bot-printed")).to_have_text("<b>thinking</b>")
    press(page, "Challenge", "beats your bot")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.path().read_text() == RANDOM

    type_code(page, "def choose(position):\n    return choose(position)")
    press(page, "Check this step", "gave no move")
    expect(page.locator("#bot-error")).to_contain_text("RecursionError")
    expect(page.locator(".cm-line.marked")).to_have_text("return choose(position)")
    type_code(page, "print('ran')\nwhile True: pass")
    button(page, "Test").click()
    expect(page.locator("#bot-printed")).to_have_text("ran")
    press(page, "Stop", "Stopped.")
    expect(page.locator(".cm-line.marked")).to_have_text("while True: pass")

    page.reload()
    expect(page.get_by_role("textbox", name="bot.py")).to_contain_text("while True")
    expect(page.get_by_role("radio", name="Step 2", exact=True)).to_be_checked()
    expect(page.locator("#bot-headline")).to_be_empty()


def test_a_tournament_is_played_out_and_any_game_can_be_analysed(visitor, axe):
    command = [*COMMAND, "arena", "classic", EXAMPLES / "minimax.py", "random", "1"]
    options = ["--watch", "--time=60", "--games=4", "--seed=1"]
    environment = {**os.environ, "BROWSER": "true"}
    with subprocess.Popen([*command, *options], stdout=-1, text=True, env=environment) as arena:
        try:
            address = arena.stdout.readline().split()[-1]
            page = visitor(SimpleNamespace(url=address))
            page.goto(address)
            expect(page.locator("#watch-board .last")).to_be_visible()
            expect(page.locator("#watch-progress")).to_contain_text("of 12 games")
            next(line for line in arena.stdout if "Ctrl-C" in line)
            button(page, "Skip ahead").click()
            expect_status(page, "minimax wins the tournament")
            axe(page)

            page.get_by_role("button", name="random").click()
            games = page.get_by_role("dialog").get_by_role("link")
            expect(games).to_have_count(8)
            page.goto(games.first.get_attribute("href"))
            expect(page.get_by_text("minimax (X) v random (O)")).to_be_visible()
            page.goto("#workshop")
            expect(page.get_by_text("it needs the site")).to_be_visible()
        finally:
            arena.terminate()
