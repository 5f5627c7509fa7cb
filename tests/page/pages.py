"""What a person does on the page, by the names that they see or hear."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, name):
    return page.get_by_role("gridcell").get_by_role("button", name=re.compile(f"^{name},"))


def expect_cell(page, label):
    expect(cell(page, label.partition(",")[0])).to_have_accessible_name(label)


def expect_status(page, headline):
    expect(page.get_by_role("heading", level=1)).to_have_text(headline)


def expect_score(page, *points):
    expect(page.locator(".points")).to_have_text([f"{each} points" for each in points])


def play(page, moves):
    for name in moves.split():
        cell(page, name).click()
        expect(cell(page, name)).to_have_accessible_name(re.compile(f"^{name}, (?!empty)"))


def double_tap(page, target):
    """Press twice at one place, whatever has come to be there by the second time."""
    target.click(trial=True)
    box = target.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The page's clock waits, so that it sees two quick taps on a slow machine too.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.mouse.click(*middle)
    page.wait_for_timeout(160)
    page.mouse.click(*middle)
    page.clock.resume()


def expect_moves(page, *moves):
    expect(page.locator("#moves button")).to_have_text(list(moves))


def expect_focus_in_view(page):
    expect(page.locator(":focus")).to_be_in_viewport(ratio=0.9)


def resign(page, who="Ann"):
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile(f"{who}.? resigns")).click()


def take_turns(pages, moves):
    for ply, name in enumerate(moves.split()):
        play(pages[ply % 2], name)


def go_home(page):
    """Go to the first page as its link does, with no reload: on the site that restarts Python."""
    page.goto("./#")


def open_record(page, text):
    go_home(page)
    with page.expect_file_chooser() as chooser:
        button(page, "Open a record").click()
    chooser.value.set_files({"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()})


def start(page, how="Play side by side", game="Classic", name="Ann", level="Medium"):
    go_home(page)
    page.get_by_role("radio", name=level).check()
    page.get_by_role("radio", name=re.compile(f"^{game}")).check()
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Against").fill("Ben")
    button(page, how).click()
    expect(page.get_by_role("grid")).to_be_visible()
    return page


def join(page, link, name="Ben"):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(button(page, "Resign")).to_be_visible()
    return page


def meet(host, guest, game="Classic"):
    start(host, "Invite a friend", game)
    return host, join(guest, host.url)
