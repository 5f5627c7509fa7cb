"""The analysis board, the puzzles and their sheet."""

import re

import pytest
from playwright.sync_api import expect

from page.pages import (
    button,
    cell,
    choose,
    double_tap,
    expect_cell,
    expect_focus_in_view,
    expect_status,
    open_record,
    play,
)

pytestmark = pytest.mark.slow

LOST_BY_X = "Game: classic\nb2 a1 b1 b3 c1 a3 a2 c3"


def press(page, target):
    target.focus()
    expect(page.locator("[data-settling]")).to_have_count(0)
    page.keyboard.press("Enter")


def solve(page, use=lambda page, target: target.click()):
    """Follow the hints to the end."""
    for _ in range(int(page.get_by_role("heading", level=1).inner_text().split()[-1])):
        use(page, button(page, "Hint"))
        use(page, page.locator(".cell.suggested"))
        expect(page.locator("#puzzle-answer")).to_have_text(re.compile("^(Right|Solved)"))
    expect_status(page, "Solved")


def test_a_finished_game_is_explained_branched_from_and_played_on(server, visitor):
    page = visitor(server)
    open_record(page, LOST_BY_X)
    choose(page, "Analyse")
    button(page, "Next mistake").click()
    expect(page.locator("#verdict")).to_contain_text("c1 loses the game: a2 was better.")
    expect_cell(page, "a2, empty, suggested, best, draw")
    expect(page.locator("#legend")).to_contain_text("for X")
    expect(page.locator("#lines button")).to_have_count(3)

    play(page, "c2 a2")
    expect(page.locator("#line-moves .branch")).to_have_text(["c2", "a2"])
    button(page, "Back to the game").click()
    expect_status(page, "Move 4")
    expect(page.locator("#line-moves button")).to_have_count(8)
    page.reload()
    expect_status(page, "O wins")

    page.keyboard.press("ArrowLeft")
    expect_status(page, "Move 7")
    button(page, "Play on").click()
    button(page, "Best").click()
    expect_status(page, "Your turn")
    play(page, "c3")
    expect_status(page, "Player 2 wins")


def test_a_position_is_set_up_by_hand_or_typed_and_a_bad_one_says_why(server, visitor):
    page = visitor(server, phone=True)
    page.goto("./")
    choose(page, "Analysis board", "link", "More")
    button(page, "Set up").click()
    play(page, "a1 b1 c3 a3")
    button(page, "Analyse").click()
    expect(page.locator("#editor-fault")).to_contain_text("3")
    cell(page, "a3").click()
    button(page, "Analyse").click()
    expect(page.locator("#lines button").first).to_have_text("Win in 1 b2")

    button(page, "Set up").click()
    page.get_by_label("Or type").fill("4x4k3 4/1X2/4/4 O")
    press(page, page.get_by_label("Or type"))
    expect(page.get_by_role("gridcell")).to_have_count(16)
    expect_cell(page, "b2, X")


def test_lines_deepen_until_they_are_stopped(server, visitor):
    page = visitor(server)
    link = server.side_by_side("gomoku", "h8 h9").state["link"]

    def asks_for_longer(request):
        return request.url.endswith("lines") and request.post_data_json["milliseconds"] > 400

    with page.expect_request(asks_for_longer):
        page.goto(f"./#analyse/{link}")
    page.get_by_role("switch", name="Best lines").click()
    expect(page.locator("#thinking-state")).to_be_empty()
    page.locator("#lines button").first.click()
    expect_status(page, "Move 3")
    expect(button(page, "Back to the game")).to_be_visible()


def test_puzzles_refute_count_get_harder_and_have_links(server, visitor):
    page = visitor(server)
    page.goto("./")
    page.get_by_role("link", name="Puzzles").click()
    expect_status(page, "Win in 1")
    friend = visitor(server)
    friend.goto(page.url)
    button(friend, "Hint").click()
    right = friend.locator(".cell.suggested").get_attribute("value")
    friend.locator(".cell[aria-disabled=false]:not(.suggested)").first.click()
    expect(friend.locator("#puzzle-answer")).to_contain_text("No: ")
    button(friend, "Try again").click()
    solve(friend)
    expect(friend.locator("#puzzle-progress")).to_contain_text("help: 0")

    cell(page, right).click()
    expect(page.locator("#puzzle-progress")).to_contain_text("help: 1")
    button(page, "Next puzzle").click()
    expect_status(page, "Win in 2")
    expect(page.locator("[aria-live]#puzzle-spoken")).to_contain_text("to play and win in 2")
    page.get_by_role("link", name="A sheet to print").click()
    expect(page.locator("#sheet-answers li")).to_have_count(12)


def test_the_site_answers_each_request_of_these_screens(host, visitor):
    """The screens are the same as with a server, so one use of each request is enough."""
    page = visitor(host)
    open_record(page, LOST_BY_X)
    choose(page, "Analyse")
    button(page, "Next mistake").click()
    expect(page.locator("#verdict")).to_contain_text("c1 loses the game: a2 was better.")
    expect_cell(page, "a2, empty, suggested, best, draw")
    button(page, "Play on").click()
    button(page, "Best").click()
    expect_status(page, "Your turn")

    page.goto("./#puzzles")
    expect_status(page, "Win in 1")
    puzzle = page.url
    page.get_by_role("link", name="A sheet to print").click()
    expect(page.locator("#sheet-answers li")).to_have_count(12)
    page.goto(puzzle)
    expect_status(page, "Win in 1")
    button(page, "Hint").click()
    expect(page.locator(".cell.suggested")).to_be_visible()
    page.locator(".cell[aria-disabled=false]:not(.suggested)").first.click()
    expect(page.locator("#puzzle-answer")).to_contain_text("No: ")
    button(page, "Try again").click()
    solve(page)


def test_a_gomoku_puzzle_by_keyboard_keeps_the_focus_in_view(server, visitor):
    page = visitor(server, viewport={"width": 640, "height": 360})
    page.goto("./#puzzles/renju")
    expect_status(page, "Win in 1")
    solve(page, press)
    expect(button(page, "Next puzzle")).to_be_focused()
    expect_focus_in_view(page)
    page.get_by_role("link", name="A sheet to print").click()
    expect(page.get_by_role("img").first).to_have_accessible_name(re.compile("^Black on"))
    expect(page.locator("#sheet-puzzles .mark")).to_have_count(0)
    expect(page.locator("#sheet-puzzles li").first).to_contain_text(re.compile("(Black|White) to"))


def test_a_double_tap_tries_one_move(server, visitor):
    page = visitor(server)
    page.clock.install()
    link = server.side_by_side(steps="a1 b1 b2 c3").state["link"]
    page.goto(f"./#puzzles/2/{link}")
    cell(page, "c2").click()
    double_tap(page, button(page, "Try again"))
    expect(page.locator("#puzzle-answer")).to_be_empty()
    expect_cell(page, "c2, empty")


def test_a_damaged_link_says_so(server, visitor):
    page = visitor(server)
    for address in ("analyse/1abc", "puzzles/2/1abc", "puzzles/x/1abc"):
        page.goto(f"./#{address}")
        expect(page.locator("#failure-reason")).to_contain_text("damaged")
        page.goto("about:blank")  # Or the next would find this one's words.


def test_each_screen_fits_a_phone_and_axe_finds_no_violation(server, visitor, axe):
    page = visitor(server, phone=True)

    def audit(awaited):
        expect(awaited).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        axe(page)
        page.emulate_media(color_scheme="dark")  # It changes only colours.
        axe(page, only=["color-contrast", "link-in-text-block"])
        page.emulate_media(color_scheme="light")

    open_record(page, LOST_BY_X)
    choose(page, "Analyse")
    button(page, "Next mistake").click()
    audit(page.locator("#lines button").first)
    button(page, "Set up").click()
    audit(button(page, "Clear"))
    page.goto("./#puzzles/gomoku")
    audit(button(page, "Hint"))
    page.goto("./#sheet/flow")
    audit(page.get_by_text("Answers"))
