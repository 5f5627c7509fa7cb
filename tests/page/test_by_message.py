"""Two friends on the site, with only links between them."""

import pytest
from playwright.sync_api import expect
from service.test_by_message import OLD_LINKS

from page.pages import (
    button,
    cell,
    choose,
    expect_moves,
    expect_one_screen,
    expect_score,
    expect_status,
    go_home,
    join,
    play,
)

pytestmark = pytest.mark.slow

SHARE_SHEET = "navigator.share = async ({url}) => void (window.shared = url)"


def copy_link(page):
    link = page.get_by_label("Link to this game").input_value()
    button(page, "Done").click()
    return link


def send(page):
    button(page, "Send").click()
    return copy_link(page)


def share(page):
    button(page, "Send").click()
    expect(button(page, "Send")).to_be_hidden()
    return page.evaluate("shared")


def test_friends_play_a_match_by_message(host, visitor):
    ann, ben = visitor(host), visitor(host, phone=True)
    ben.add_init_script(SHARE_SHEET)
    ann.goto("./?fbclid=1")
    button(ann, "Play by message").click()
    ann.get_by_role("dialog").get_by_label("Your name").fill("Ann")
    ann.keyboard.press("Enter")
    play(ann, "b2")
    first = send(ann)
    assert first.startswith(f"{host.url}#game/")
    join(ben, f"{first}.")
    expect_status(ben, "Your turn")
    expect(ben.locator("#news")).to_have_text("Ann played b2.")
    play(ben, "a1")
    choose(ben, "Offer a draw")
    expect_one_screen(ben, "Send", "Withdraw")
    ann.goto(f"{share(ben)}?utm_source=chat")
    expect_status(ben, "Waiting for Ann")
    expect(cell(ben, "c3")).to_be_disabled()

    button(ann, "Accept draw").click()
    button(ann, "Rematch").click()
    ben.goto(send(ann))
    expect(ben.locator("#news")).to_contain_text("Ann accepted the draw. Ann started a rematch.")
    expect_one_screen(ben)
    ben.goto(first)
    expect(ben.get_by_role("alert")).to_contain_text("further on")
    expect_score(ben, 1, 1)

    choose(ann, "Resign")
    button(ann, "Yes, resign").click()
    play(ben, "c3")
    ann.goto(link := share(ben))
    expect(ann.get_by_role("dialog")).to_contain_text("contradicts your match")
    button(ann, "Follow the link").click()
    expect_moves(ann, "c3")
    go_home(ann)
    choose(ann, "All your matches", role="link", menu="More")
    expect(ann.locator(".match-list strong")).to_have_text(["Ann v Ben"])

    for bad, words in [
        (link[:-5], "damaged"),
        (link.partition("/#game/")[0] + "/#game/1" + "A" * 200_000, "too long"),
        (link.replace("#game", "#gam"), "damaged"),
        (f"{host.url}#match/another", "kept in this browser"),
        (link.rpartition("/")[0], "damaged"),
    ]:
        ann.goto(bad)
        expect(ann.locator("#failure-reason")).to_contain_text(words)

    ann.goto(f"./#game/{OLD_LINKS[0]}.")
    play(ann, "a1")
    button(ann, "Send").click()
    button(ann, "Ben").click()
    copy_link(ann)
    expect_status(ann, "Waiting for Ann")
