"""Impatient fingers and bad connections."""

import pytest
from playwright.sync_api import expect

from page.pages import (
    button,
    cell,
    choose,
    double_tap,
    expect_cell,
    expect_moves,
    expect_status,
    meet,
    play,
    start,
)

pytestmark = pytest.mark.slow


def watch_requests(page):
    """Return a list of what the page sends from now on: actions, cells, or else the routes."""
    sent = []

    def note(request):
        if request.method == "POST":
            body = request.post_data_json
            sent.append(body.get("action") or body.get("cell") or request.url.rpartition("/")[2])

    page.on("request", note)
    page.clock.install()
    return sent


def test_a_double_tap_is_one_action(server, visitor):
    page = visitor(server, phone=True)
    sent = watch_requests(page)
    page.goto("/")
    double_tap(page, button(page, "Two players"))
    play(page, "a1 a2 b1 b2")
    double_tap(page, cell(page, "c1"))
    for name in ("Undo", "Undo", "Redo"):
        double_tap(page, button(page, name))
    choose(page, "Resign")
    double_tap(page, button(page, "Play on"))
    for name in ("Offer a draw", "Accept draw", "End match", "Reopen", "Rematch"):
        if name in ("Offer a draw", "End match"):
            double_tap(page, button(page, "Menu"))
        double_tap(page, button(page, name))
    choose(page, "Offer a draw")
    double_tap(page, button(page, "Decline"))
    play(page, "b2")
    page.goto("/")
    double_tap(page, page.get_by_role("button", name="Put away"))
    expect(button(page, "Bring back")).to_be_visible()
    actions = "undo undo redo draw accept finish reopen rematch draw decline"
    assert " ".join(sent) == f"matches a1 a2 b1 b2 c1 {actions} b2"


def test_enter_twice_on_rematch_plays_no_move(server, visitor):
    page = visitor(server)
    page.clock.install()
    play(start(page), "a1 a2 b1 b2 c1")
    button(page, "Rematch").click(trial=True)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    button(page, "Rematch").press("Enter")
    expect(cell(page, "c1")).to_be_focused()
    page.keyboard.press("Enter")
    page.clock.resume()
    play(page, "b2")
    expect_moves(page, "b2")


def test_a_double_tap_on_join_only_joins(server, visitor):
    host, page = server.create(), visitor(server, phone=True)
    sent = watch_requests(page)
    host.play("a1")
    page.goto(f"/m/{host.id}")
    double_tap(page, button(page, "Join"))
    play(page, "c3")
    assert sent == ["join", "c3"]


def test_resigning_is_withdrawn_when_its_game_ends(server, visitor):
    ann, ben = meet(visitor(server), visitor(server))
    choose(ben, "Resign")
    ben.keyboard.press("ArrowLeft")
    choose(ann, "Resign")
    button(ann, "Yes, resign").click()
    expect_status(ben, "Ben wins")
    expect(ben.get_by_role("dialog")).to_be_hidden()


def test_a_notice_never_covers_a_control(server, visitor):
    ann, ben = meet(visitor(server, phone=True), visitor(server))
    ann.route("**/moves", lambda route: route.abort())
    cell(ann, "b2").click()
    choose(ben, "Offer a draw")
    expect(ann.get_by_role("alert")).to_contain_text("be reached")
    expect(button(ann, "Accept draw")).to_be_in_viewport(ratio=1)
    notice = ann.get_by_role("alert").bounding_box()
    assert notice["y"] + notice["height"] <= ann.locator("#match").bounding_box()["y"]


def test_a_move_that_is_never_answered_is_sent_again(server, visitor):
    page = visitor(server)
    page.clock.install()
    start(page).route("**/moves", lambda route: None, times=1)
    with page.expect_request("**/moves"):
        cell(page, "b2").click()
    page.clock.fast_forward(2500)
    expect(page.locator("#notice")).to_contain_text("Still trying")
    page.clock.fast_forward(1500)
    expect_cell(page, "b2, X, last move")
    expect(page.locator("#notice")).to_be_empty()


def test_a_guest_gets_the_seat_though_the_answer_to_join_is_lost(server, visitor):
    host, page = server.create(), visitor(server)
    host.play("a1")
    page.route("**/join", lambda route: (route.fetch(), route.abort()))
    page.goto(f"/m/{host.id}")
    button(page, "Join").click()
    play(page, "b2")


def test_a_first_request_that_fails_is_no_dead_end(server, visitor):
    page = visitor(server)
    page.route("**/choices", lambda route: route.abort(), times=4)
    page.route("**/invitation", lambda route: route.abort(), times=4)
    page.goto("/")
    button(page, "Try again").click()
    button(page, "Invite a friend").click()
    expect(page.get_by_label("Invitation link")).to_be_visible()
