"""Variations and comments on the analysis board, and the files that hold them."""

import re

import pytest
from playwright.sync_api import expect

from page.pages import button, cell, expect_status, open_record, play

pytestmark = pytest.mark.slow

LIBRARY = "(;SZ[15]C[<i>Start</i>];B[hh]LB[ig:A](;W[ig];B[ii])(;W[hg]))"


def expect_line(page, moves):
    expect(page.locator("#line-moves button")).to_have_text([*map(re.compile, moves.split())])


def test_a_study_is_built_changed_kept_and_passed_on(server, visitor):
    page = visitor(server)
    link = server.side_by_side("classic", "b2 b1 a1").state["link"]
    page.goto(f"./#analyse/{link}/1")
    expect_status(page, "Move 1")
    expect(page.get_by_role("textbox", name="Comment")).to_be_hidden()
    button(page, "Add the review").click()
    expect(page.locator("#next-moves button")).to_have_count(2)
    button(page, "Undo").click()
    expect(page.locator("#next-moves button")).to_have_count(1)

    play(page, "c3 a3")
    page.get_by_role("textbox", name="Comment").fill("A {corner}")
    button(page, "Make main").click()
    button(page, "Step back").click()
    button(page, "Delete from this move").click()
    expect_line(page, "b2 b1 a1")
    button(page, "Undo").click()
    expect_line(page, "b2 c3 a3")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert "b2 c3 (b1 a1) a3 {A {corner\\}}" in download.value.path().read_text()
    button(page, "Link").click()
    shared = page.get_by_label("Link to this study", exact=True).input_value()

    page.reload()
    expect(page.get_by_role("textbox", name="Comment")).to_have_value("A {corner}")
    page.goto("./#matches")
    expect(page.locator("#studies a")).to_contain_text(["5 moves"])
    page.goto(shared)
    button(page, "Step forward").click()
    expect(page.locator("#next-moves button")).to_have_text(["c3", "b1"])


@pytest.mark.parametrize("place", ["server", "host"])
def test_a_library_opens_once_its_rules_are_given(place, request, visitor, axe):
    page = visitor(request.getfixturevalue(place))
    open_record(page, LIBRARY)
    page.get_by_role("combobox", name="Rules").select_option("renju")
    button(page, "Open").click()
    expect(page.get_by_role("textbox", name="Comment")).to_have_value("<i>Start</i>")
    play(page, "h8")
    expect(cell(page, "i9")).to_have_accessible_name(re.compile("in the study, A"))
    axe(page)
    button(page, "Download").click()
    with page.expect_download() as download:
        button(page, "SGF").click()
    assert "LB[ig:A](;W[ig];B[ii])(;W[hg])" in download.value.path().read_text()


def test_a_resignation_is_kept_and_fits_a_zoomed_phone(server, visitor):
    page = visitor(server, viewport={"width": 180, "height": 370})
    open_record(page, "Game: classic\nResult: X\nReason: resignation\nb2 b1 {Oh} a1")
    expect_status(page, "The start")
    button(page, "Go to the end").click()
    expect_status(page, "X wins")
    play(page, "c3")
    button(page, "Back to the game").click()
    expect_status(page, "X wins")
    button(page, "Next mistake").click()
    expect(page.locator("#verdict")).to_be_visible()
    assert page.evaluate("document.getElementById('screen').scrollWidth") <= 180


def test_a_click_after_a_refused_position_counts(server, visitor):
    page = visitor(server)
    page.goto("./#analyse")
    button(page, "Set up").click()
    page.get_by_label("Or type").fill("classic XXX/OOO/3 X")
    button(page, "Analyse").click()
    expect(page.locator("#editor-fault")).to_contain_text("line")
    cell(page, "b2").click(force=True)
    button(page, "Analyse").click()
    expect(page.locator("#editor")).to_be_hidden()
    expect(cell(page, "b2")).to_have_accessible_name(re.compile("^b2, X"))
