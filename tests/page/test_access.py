"""The page by keyboard, by screen reader, by finger and without colour or motion."""

import pytest
from playwright.sync_api import expect
from web.harness import COMPILE_SECONDS
from web.pages import button, cell, expect_cell, expect_status, join, play, start

ARROWS = {"<": "ArrowLeft", ">": "ArrowRight", "^": "ArrowUp", "v": "ArrowDown"}


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(30):
        if target.evaluate("element => element.contains(document.activeElement)"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def test_a_whole_match_by_keyboard_is_spoken(server, visitor):
    page = visitor(server)
    spoken = page.locator("[aria-live]#spoken")
    page.goto("/")
    tab_to(page, button(page, "Play side by side"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("grid"))
    for arrows, name in [("", "b2"), ("<<<", "a2"), (">^", "b1"), ("<", "a1"), (">vv", "b3")]:
        for arrow in arrows:
            page.keyboard.press(ARROWS[arrow])
        page.keyboard.press("Enter")
        expect(spoken).to_contain_text(f"at {name}.")
    expect(spoken).to_have_text(
        "Player 1 played X at b3. Player 1 wins. 3 in a row, from b1 to b3. "
        "Score: Player 1 2, Player 2 0."
    )
    page.keyboard.press("Tab")
    expect(button(page, "Rematch")).to_be_focused()
    page.keyboard.press("Space")
    expect(cell(page, "b3")).to_be_focused()
    for name in ("Resign", "Yes, resign", "End match"):
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
    expect(spoken).to_contain_text("Player 1 wins the match")


def test_on_small_cells_the_first_tap_previews_and_the_second_plays(server, visitor):
    page = start(visitor(server, phone=True), game="Gomoku")
    for name in ("g7", "h8"):
        cell(page, name).tap()
        expect(button(page, f"Play {name}")).to_be_visible()
    cell(page, "h8").tap()
    expect_cell(page, "h8, X, last move")
    expect_cell(page, "g7, empty")
    cell(page, "a1").tap()
    button(page, "Play a1").tap()
    expect_cell(page, "a1, O, last move")

    cell(start(page), "b2").tap()
    expect_cell(page, "b2, X, last move")


@pytest.mark.parametrize("game", ["26x26k5", "26x1k5", "1x26k5"])
def test_any_board_and_the_longest_names_fit_a_phone(server, visitor, game):
    page = visitor(server, phone=True)
    join(page, f"/m/{server.create(game, 'W' * 40).id}", "王" * 40)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_marks_are_drawn_in_unless_motion_is_reduced(server, visitor, motion, moves):
    page = start(visitor(server, reduced_motion=motion))
    page.evaluate("addEventListener('animationstart', () => { window.moved = true })")
    play(page, "b2 a1 c3")
    assert page.evaluate("window.moved === true") == moves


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

    def audit(page):
        page.evaluate(axe)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert not [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    audit(start(ann, "Invite a friend"))
    ben.goto(ann.url)
    expect(button(ben, "Join")).to_be_visible()
    audit(ben)
    button(join(ben, ann.url), "Offer a draw").click()
    expect(button(ann, "Accept")).to_be_visible()
    audit(ann)

    play(start(ann), "a1 b1 b2")
    ann.get_by_role("switch").click()
    expect(ann.locator(".value")).to_have_count(6, timeout=COMPILE_SECONDS * 1000)
    button(ann, "Resign").click()
    audit(ann)
    button(ann, "Yes, resign").click()
    button(ann, "Rematch").click()
    ann.get_by_role("button", name="Game 1, 2").click()
    button(ann, "Next mistake").click()
    expect_status(ann, "Move 2 of 3")
    audit(ann)

    ann.goto("/")
    expect(ann.get_by_label("Nought", exact=True)).to_be_visible()
    audit(ann)
    ann.get_by_role("radio", name="Custom").check()
    audit(ann)
    ann.goto("/m/nothing")
    expect(ann.get_by_text("no such match")).to_be_visible()
    audit(ann)
