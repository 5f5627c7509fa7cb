"""The page by keyboard, by screen reader, by finger and without colour or motion."""

import pytest
from playwright.sync_api import expect

from page.pages import (
    button,
    cell,
    choose,
    expect_cell,
    expect_focus_in_view,
    go_home,
    join,
    meet,
    play,
    start,
)

pytestmark = pytest.mark.slow

LOW = {"viewport": {"width": 640, "height": 360}}
ARROWS = {"<": "ArrowLeft", ">": "ArrowRight", "^": "ArrowUp", "v": "ArrowDown"}


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(30):
        if target.evaluate("element => element.contains(document.activeElement)"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def enter(page, target):
    """Press Enter on a control, after the moment that it takes to see it."""
    tab_to(page, target)
    expect(page.locator("[data-settling]")).to_have_count(0)
    page.keyboard.press("Enter")


def test_a_whole_match_by_keyboard_is_spoken_and_the_focus_stays_in_view(server, visitor):
    page = visitor(server, **LOW)
    spoken = page.locator("[aria-live]#spoken")
    page.goto("/")
    enter(page, button(page, "Two players"))
    tab_to(page, page.get_by_role("grid"))
    for arrows, name in [("", "b2"), ("<<<", "a2"), (">^", "b1"), ("<", "a1"), (">vv", "b3")]:
        for arrow in arrows:
            page.keyboard.press(ARROWS[arrow])
        enter(page, cell(page, name))
        expect(spoken).to_contain_text(f"played {name}.")
    expect(spoken).to_contain_text("Player 1 wins.")
    expect(spoken).to_contain_text("Score: Player 1 2, Player 2 0.")

    # Each of these hides itself, or is one step to a control that does.
    steps = "Review, Step back, Done, Undo, Redo, Menu, End match, Reopen, Rematch"
    offers = "Menu, Offer a draw, Accept draw, Rematch, Menu, Offer a draw, Decline"
    for name in f"{steps}, {offers}".split(", "):
        enter(page, button(page, name))
        expect(page.locator(".busy")).to_have_count(0)
        if name not in ("Review", "Step back", "Undo", "Menu"):
            expect(button(page, name)).to_be_hidden()
        expect_focus_in_view(page)


def test_offers_and_advice_come_into_view_on_a_small_screen(server, visitor):
    small = {"viewport": {"width": 375, "height": 553}}
    ann, ben = meet(visitor(server, **LOW), visitor(server, phone=True, **small))
    choose(ann, "Offer a draw")
    expect(button(ben, "Accept draw")).to_be_in_viewport(ratio=1)
    expect(ben).to_have_title("Ann offers a draw. · Tic-Tac-Flow")

    play(start(ann), "a1 b1")
    button(ann, "Hint").click()
    expect(ann.locator("#advice")).to_be_in_viewport(ratio=0.9)
    expect(ann.get_by_role("grid")).to_be_in_viewport(ratio=0.9)

    play(start(ben, game="Flow"), "b2")
    expect(ben.get_by_text("a fourth pushes out your oldest").first).to_be_in_viewport(ratio=1)
    ben.goto("/")
    expect(ben.get_by_role("link", name="Ann v Ben").first).to_be_in_viewport(ratio=1)
    expect(ben.locator("#chosen-sentence")).to_be_in_viewport(ratio=1)


def test_zooming_in_makes_a_big_board_bigger(server, visitor):
    def cell_pixels(zoom):
        viewport = {"width": 1280 // zoom, "height": 720 // zoom}
        page.set_viewport_size(viewport)
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        return cell(page, "a1").bounding_box()["width"] * zoom

    page = start(visitor(server), game="Gomoku")
    assert cell_pixels(2) > cell_pixels(1) * 1.5
    choose(page, "Analyse")
    expect(page.locator("#analysis")).to_be_visible()
    assert cell_pixels(2) > cell_pixels(1) * 1.5


def test_two_long_equal_names_are_told_apart(server, visitor):
    page = join(visitor(server, phone=True), f"/m/{server.create(name='W' * 40).id}", "W" * 40)
    expect(page.locator("#name-1")).to_contain_text("(2)")
    assert page.locator("#name-1").evaluate("name => name.scrollWidth <= name.clientWidth")


def test_on_small_cells_the_first_tap_enlarges_them_and_the_second_plays(server, visitor):
    page = start(visitor(server, phone=True), game="Gomoku")
    for name in ("g7", "h8"):
        cell(page, name).tap()
        expect(button(page, f"Play {name}")).to_be_visible()
        assert round(cell(page, name).bounding_box()["width"]) == 44
    cell(page, "h8").tap()
    expect_cell(page, "h8, Black, last move")
    expect_cell(page, "g7, empty")
    cell(page, "a1").tap()
    button(page, "Play a1").tap()
    expect_cell(page, "a1, White, last move")

    cell(start(page), "b2").tap()
    expect_cell(page, "b2, X, last move")


def test_any_board_and_the_longest_names_fit_a_phone(server, visitor):
    page = visitor(server, phone=True)
    for game in ("26x1k5", "1x26k5", "26x26k5"):
        join(page, f"/m/{server.create(game, 'W' * 40).id}", "王" * 40)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, game


def test_marks_are_drawn_in_unless_motion_is_reduced(server, visitor):
    page = start(visitor(server, reduced_motion="reduce"))
    page.evaluate("addEventListener('animationstart', () => { window.moved = true })")
    play(page, "b2 a1 c3")
    assert not page.evaluate("window.moved")
    page.emulate_media(reduced_motion="no-preference")
    play(page, "a3 a2")
    assert page.evaluate("window.moved")


def test_a_win_is_celebrated_and_heard_unless_sound_is_switched_off(server, visitor):
    page = visitor(server, reduced_motion="no-preference")
    page.add_init_script("""
      window.tones = 0;
      window.AudioContext = OfflineAudioContext.bind(null, 1, 1, 8000);
      OscillatorNode.prototype.start = () => window.tones++;
      OscillatorNode.prototype.stop = () => {};""")
    play(start(page), "a1 a2 b1 b2")
    assert page.evaluate("window.tones") >= 4
    choose(page, "Sound", "switch")
    page.reload()
    cell(page, "c1").click()
    page.wait_for_selector(".confetti", state="attached")
    assert page.evaluate("window.tones") == 0


def test_an_old_browser_is_told_that_it_is(server, visitor):
    page = start(visitor(server))
    expect(page.get_by_text("This browser is too old")).to_be_hidden()

    def as_if_unsupported(route):
        route.fulfill(body=route.fetch().text().replace("1lh", "1xx"), content_type="text/css")

    page.route("**/controls.css", as_if_unsupported)
    page.reload()
    expect(page.get_by_text("Safari 16.4, Firefox 121")).to_be_visible()


def test_what_colour_shows_a_shape_shows_too(server, visitor):
    page = start(visitor(server), game="Flow")
    play(page, "a1 a2 b1 b2 c3 a3")

    def border(name):
        return cell(page, name).evaluate("cell => getComputedStyle(cell, '::before').borderWidth")

    def dashes(name):
        return cell(page, name).locator("svg").evaluate("m => getComputedStyle(m).strokeDasharray")

    assert border("b2") == "0px" != border("a3")
    assert dashes("b1") == "none" != dashes("a1")
    play(page, "c1")
    expect(page.locator(".winning-line .strike")).to_be_attached()


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_no_violation(server, visitor, axe, scheme, phone):
    ann, ben = (visitor(server, phone, color_scheme=scheme) for _ in "ab")
    axe(start(ann, "Invite a friend"))
    ben.goto(ann.url)
    expect(button(ben, "Join")).to_be_visible()
    axe(ben)
    choose(join(ben, ann.url), "Offer a draw")
    expect(button(ann, "Accept draw")).to_be_visible()
    axe(ann)

    play(start(ann), "a1 b1 b2")
    choose(ann, "Cell values", "switch")
    expect(ann.locator(".value")).to_have_count(6)
    choose(ann, "Resign")
    axe(ann)
    ann.get_by_role("button", name="Ben").click()
    button(ann, "Rematch").click()
    choose(ann, "Game 1, 2")
    button(ann, "Review").click()
    expect(button(ann, "Next")).to_be_visible()
    axe(ann)
    button(ann, "Menu").click()
    axe(ann)

    go_home(ann)
    expect(ann.get_by_role("link", name="Ann v Ben")).to_be_visible()
    axe(ann)
    button(ann, "More").click()
    expect(ann.get_by_label("Nought", exact=True)).to_be_visible()
    axe(ann)
    ann.get_by_role("checkbox", name="Custom").check()
    axe(ann)
    ann.get_by_role("link", name="All your matches").click()
    expect(ann.get_by_role("link", name="Ann v Ben")).to_have_count(2)
    axe(ann)
    ann.goto("/m/nothing")
    expect(ann.get_by_text("There is no such match.")).to_be_visible()
    axe(ann)
