"""What a person does on the page, by the names that they see or hear."""

import re

from playwright.sync_api import expect

# Quicker than pressing each field, which the tests of the first page do.
FILL_IN = """(form, chosen) => {
  for (const [name, value] of Object.entries(chosen)) form.elements[name].value = value;
  form.querySelector(".preset :checked").dispatchEvent(new Event("input", {bubbles: true}));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, name):
    return page.locator(f"[role=gridcell] > button[aria-label^='{name},']")


def choose(page, name, role="button", menu="Menu"):
    """Press what lies in the screen's menu, which the first page calls More."""
    button(page, menu).click()
    page.get_by_role("dialog").get_by_role(role, name=name).click()
    if role == "switch":
        page.keyboard.press("Escape")


def expect_one_screen(page, *in_view):
    """Check that nothing scrolls on a phone, either way up, and that these buttons can be seen."""
    for width, height in ((640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        size = "({scrollWidth, scrollHeight}) => [scrollWidth, scrollHeight]"
        assert page.locator("html").evaluate(size) == [width, height]
        for name in in_view:
            expect(button(page, name)).to_be_in_viewport(ratio=1)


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
    choose(page, "Resign")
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
        choose(page, "Open a record", menu="More")
    chooser.value.set_files({"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()})


def start(page, how="Two players", game="Classic", name="Ann", level="Medium"):
    go_home(page)
    chosen = {"game": game.lower(), "level": level.lower(), "name": name, "other_name": "Ben"}
    page.locator("#home:has(.preset)").evaluate(FILL_IN, chosen)
    button(page, how).click()
    expect(page.get_by_role("grid")).to_be_visible()
    return page


def join(page, link, name="Ben"):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(button(page, "Undo")).to_be_visible()
    return page


def meet(host, guest, game="Classic"):
    start(host, "Invite a friend", game)
    return host, join(guest, host.url)
