"""Two friends, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from page.pages import (
    button,
    cell,
    choose,
    expect_cell,
    expect_score,
    expect_status,
    join,
    meet,
    play,
    start,
    take_turns,
)

pytestmark = pytest.mark.slow


def test_friends_play_ask_each_other_and_are_watched(server, visitor):
    ann, ben = meet(visitor(server), visitor(server))
    spectator = visitor(server)
    spectator.goto(ann.url)
    expect(spectator.get_by_text("You are watching.")).to_be_visible()
    take_turns((ann, ben), "a1 c3")
    expect(cell(ben, "b2")).to_be_disabled()
    expect(cell(spectator, "b2")).to_be_disabled()
    for aid in ("#hint", "#values", "#download"):
        expect(ann.locator(aid)).to_have_attribute("hidden", "")

    button(ben, "Undo").click()
    expect(ann.locator("#spoken")).to_have_text("Ben asks to take back a move.")
    button(ann, "Accept").click()
    expect_cell(ben, "c3, empty")
    for page in (ann, ben, spectator):
        expect(page.locator("#news")).to_contain_text("c3")
    choose(ben, "Offer a draw")
    button(ann, "Decline").click()
    expect(ben.locator("#offer")).to_contain_text("Ann declined the draw.")

    take_turns((ben, ann), "a2 b1 b2 c1")
    expect_status(spectator, "Ann wins")
    expect(button(ben, "Review")).to_be_visible()
    button(ann, "Rematch").click()
    expect_status(ben, "Your turn")
    expect(ben.locator("#news")).to_contain_text("Game 1: Ann wins")
    choose(ben, "Game 1")
    expect_cell(ben, "c1, X, last move, winning line")


def test_seat_board_and_score_survive_a_reload_and_a_restart(own_server, visitor):
    server = own_server()
    ann, ben = meet(visitor(server), visitor(server))
    take_turns((ann, ben), "a1 a2 b1 b2 c1")
    button(ben, "Rematch").click()
    play(ben, "b2")
    ann.reload()
    expect_status(ann, "Your turn")
    expect_score(ann, 2, 0)

    server.kill()
    expect(ben.locator("#notice")).to_contain_text("Reconnecting")
    cell(ann, "a1").click()
    expect(ann.get_by_role("alert")).to_contain_text("be reached")
    server.start()
    play(ann, "a1")
    expect_cell(ben, "a1, X, last move")
    expect(ben.locator("#notice")).to_be_empty()


def test_a_second_tab_mirrors_its_seat_and_leaves_the_other_free(server, visitor):
    ann = start(visitor(server), "Invite a friend")
    link = ann.get_by_label("Invitation link")
    expect(link).to_have_value(ann.url.replace("#match/", "m/"))
    second = ann.context.new_page()
    second.goto(link.input_value())
    play(second, "b2")
    expect(button(second, "Join")).to_be_hidden()
    expect_cell(ann, "b2, X, last move")

    ben = visitor(server)
    ben.goto(ann.url)
    expect(button(ben, "Join")).to_be_visible()
    join(ben.context.new_page(), ann.url)
    expect_status(ben, "Your turn")


def test_a_phone_that_slept_catches_up_though_its_socket_never_said_it_had_closed(server, visitor):
    phone, lines, asleep = visitor(server, phone=True), [], set()

    def carry(line):
        lines.append(line)
        line.connect_to_server().on_message(lambda text: line in asleep or line.send(text))

    phone.route_web_socket("**/socket", carry)
    ann, phone = meet(visitor(server), phone)
    expect(ann.locator("#about-1")).to_have_text("Online")
    asleep.update(lines)
    play(ann, "b2")
    expect_cell(phone, "b2, empty")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(cell(phone, "b2")).to_have_accessible_name("b2, X, last move", timeout=10_000)


def test_a_shared_page_works_over_plain_http(own_server, visitor):
    server = own_server("--share")
    ann = start(visitor(server, shared=True), "Invite a friend")
    assert ann.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    expect(ann.get_by_role("img", name="QR code")).to_be_visible()
    link = ann.get_by_label("Invitation link").input_value()
    button(ann, "Copy").click()
    expect(ann.get_by_text("Copied.")).to_be_visible()
    ben = join(visitor(server, phone=True, shared=True), link)
    take_turns((ann, ben), "b2 a1")
    expect_cell(ann, "a1, O, last move")


def test_names_stay_text_and_tokens_stay_out_of_addresses(server, visitor):
    name, addresses = "<img src=x onerror=alert(1)>", []
    ann = visitor(server)
    ann.on("request", lambda request: addresses.append(request.url))
    ann.on("websocket", lambda socket: addresses.append(socket.url))
    with ann.expect_request("**/invitation") as asked:
        start(ann, "Invite a friend", name=name)
    token = asked.value.headers["authorization"].split()[1]
    ben = join(visitor(server), ann.url, "<b>王 🎉</b>")
    expect(ben.locator("bdi")).to_have_text([name, "<b>王 🎉</b>"])
    ann.goto("/")
    expect(ann.locator("#latest strong")).to_have_text(f"{name} v <b>王 🎉</b>")
    assert not any(token in address for address in addresses)
