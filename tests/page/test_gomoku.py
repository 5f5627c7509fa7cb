"""Gomoku as clubs play it: stones, rows from the bottom, fouls, passes and swap2."""

import re

import pytest
from playwright.sync_api import expect

from page.pages import button, cell, choose, expect_cell, expect_moves, expect_status, play, start

pytestmark = pytest.mark.slow


def start_gomoku(page, rules, how="Two players", swap2=False):
    page.goto("./")
    button(page, "More").click()
    page.get_by_role("radio", name=rules, exact=True).check()
    page.get_by_role("checkbox", name="Swap2").set_checked(swap2)
    button(page, "Done").click()
    page.get_by_role("radio", name="Gomoku").check()
    button(page, how).click()
    return page


def test_renju_has_stones_and_rows_from_the_bottom_and_asks_before_a_foul(server, visitor):
    page = start_gomoku(visitor(server), "Renju")
    play(page, "f8 a1 g8 a3 h9 a5 h10")
    assert cell(page, "a1").bounding_box()["y"] > cell(page, "a3").bounding_box()["y"]
    button(page, "Pass").click()
    expect_moves(page, "f8", "a1", "g8", "a3", "h9", "a5", "h10", "pass")
    expect_cell(page, "h8, empty, foul")
    cell(page, "h8").click()
    button(page, "Choose another").click()
    cell(page, "h8").click()
    button(page, "Play h8").click()
    expect_status(page, "Player 2 wins")
    expect(page.locator("#detail")).to_contain_text("h8 made two threes")

    choose(page, "Move numbers", "switch")
    expect_cell(page, "h10, Black, move 7")
    choose(page, "Stones on lines", "switch")
    choose(page, "Rows count from the bottom", "switch")
    expect_cell(page, "h6, X, move 7")
    expect(page.locator("#moves button").nth(1)).to_have_text("a15")
    page.reload()
    expect_cell(page, "h6, X, move 7")


def test_swap2_lets_each_player_choose_in_turn(server, visitor):
    page = start_gomoku(visitor(server), "Standard", swap2=True)
    play(page, "h8 h9 j8")
    expect(page.locator("#spoken")).to_contain_text("Player 2 chooses Black or White")
    button(page, "Place two more").click()
    expect(page.locator("#detail")).to_contain_text("places 2 stones")
    play(page, "g7 k9")
    button(page, "Play White").click()
    expect(page.locator("#mark-0")).to_have_accessible_name("White")
    play(page, "i8")
    expect_cell(page, "i8, White, last move")


def test_whoever_is_second_against_best_is_offered_swap2(server, visitor):
    page = start(visitor(server), "Play the computer", "Gomoku", level="Best")
    expect(button(page, "Swap2")).to_be_hidden()
    choose(page, "Resign")
    button(page, "Yes, resign").click()
    button(page, "Rematch").click()
    button(page, "Swap2").click()
    expect(page.locator("#detail")).to_contain_text("Ann places 3 stones")
    expect(page.locator("#about-1")).to_have_text("Best")


def test_the_computer_answers_a_swap2_opening(server, visitor):
    page = start_gomoku(visitor(server), "Freestyle", "Play the computer", swap2=True)
    play(page, "h8 h9 j8")
    expect(page.locator("#spoken")).to_contain_text(re.compile("Computer (chose|placed|played)"))
    expect_status(page, "Your turn")
