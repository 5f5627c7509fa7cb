"""Two friends, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from page.pages import (
    button,
    cell,
    choose,
    expect_cell,
    expect_one_screen,
    expect_score,
    expect_status,
    go_home,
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
    button(ann, "Accept undo").click()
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


def test_offers_are_named_and_withdrawn_and_passes_are_told(server, visitor):
    ann = visitor(server)
    ann.goto("/#invite/game=standard&name=Ann")
    ben = join(visitor(server, phone=True), ann.get_by_label("Invitation link").input_value())
    play(ann, "h8")
    choose(ann, "Offer a draw")
    expect_one_screen(ben, "Accept draw")
    button(ann, "Withdraw").click()
    expect(ben.locator("#news")).to_have_text("Ann withdrew the offer of a draw.")
    button(ben, "Pass").click()
    expect(ann.locator("#news")).to_have_text("Ben passed.")
    button(ann, "Pass").click()
    ann.get_by_role("dialog", name="draws the game").get_by_role("button", name="Pass").click()
    expect_status(ben, "Draw")


def test_whoever_joins_second_watches_and_the_link_can_still_be_given(server, visitor):
    ann, cat = start(visitor(server), "Invite a friend"), visitor(server)
    link = ann.get_by_label("Invitation link").input_value()
    cat.route_web_socket("**/socket", lambda line: None)  # So she doesn't hear of Ben in time.
    cat.goto(f"{link}.")
    held = []
    cat.route("**/join", lambda route: held.append(route))
    with cat.expect_request("**/join"):
        button(cat, "Join").click()
    join(visitor(server), link)
    cat.unroute("**/join")
    expect(cat.get_by_text("You are watching.")).to_be_visible()
    go_home(cat)
    choose(cat, "All your matches", role="link", menu="More")
    expect(cat.locator("#none")).to_be_visible()
    choose(ann, "Invite watchers")
    expect(ann.get_by_label("Link for watchers")).to_have_value(link)


def test_a_silent_line_is_noticed_and_a_refused_one_waits_as_it_was_told(server, visitor):
    ann, lines = visitor(server, phone=True), []
    ann.clock.install()
    ann.route_web_socket("**/socket", lambda line: lines.append(line))
    start(ann, "Two players")
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 5)

    def reconnect():
        ann.evaluate("dispatchEvent(new Event('online'))")
        ann.wait_for_timeout(100)
        return lines[-1]

    reconnect().send(server.http.get(f"/api/matches/{ann.url.split('/')[-1]}").text)
    expect(ann.locator("#notice")).to_be_empty()
    ann.clock.run_for(4900)
    expect(ann.get_by_text("The connection was lost")).to_be_in_viewport(ratio=1)

    reconnect().close(code=4429, reason="too many requests: try again in 40 seconds")
    expect(ann.locator("#notice")).to_have_text("Too many requests: try again in 40 seconds.")
    count = len(lines)
    for milliseconds, more in ((39_000, 0), (2_000, 1)):
        ann.clock.run_for(milliseconds)
        ann.evaluate("0")
        assert len(lines) == count + more
