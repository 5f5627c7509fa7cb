"""Playing and learning on one screen, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from page.pages import (
    button,
    cell,
    choose,
    expect_cell,
    expect_moves,
    expect_one_screen,
    expect_score,
    expect_status,
    open_record,
    play,
    resign,
    start,
)

pytestmark = pytest.mark.slow


def test_one_click_starts_a_game_against_the_computer_with_nothing_from_elsewhere(server, visitor):
    page, asked = visitor(server), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/")
    button(page, "Play the computer").click()
    play(page, "b2")
    expect(page.locator("#spoken")).to_contain_text("Computer played")
    expect_status(page, "Your turn")
    button(page, "Undo").click()
    expect_cell(page, "b2, empty")
    assert all(url.startswith(f"{server.url}/") for url in asked)


def test_a_match_keeps_marks_alternates_the_starter_and_names_its_winner(server, visitor):
    page = visitor(server)
    page.goto("/")
    expect(page.get_by_role("radio", name="Flow").first).to_be_checked()
    expect(page.locator("#mark-choice")).to_have_attribute("hidden", "")
    page.get_by_role("radio", name="Classic").check()
    button(page, "More").click()
    page.get_by_label("Nought", exact=True).check()
    button(page, "Done").click()
    button(page, "Two players").click()
    play(page, "a1 a2 b1 b2 c1")
    expect_status(page, "Player 1 wins")
    expect_cell(page, "c1, O, last move, winning line")
    button(page, "Rematch").click()
    expect_status(page, "Player 2\N{RIGHT SINGLE QUOTATION MARK}s turn")
    choose(page, "Offer a draw")
    button(page, "Accept draw").click()
    expect_score(page, 3, 1)
    choose(page, "End match")
    expect_status(page, "Player 1 wins the match")
    button(page, "Reopen").click()
    button(page, "Rematch").click()
    choose(page, "End match")
    expect_score(page, 3, 1)


def test_side_by_side_either_player_may_resign_and_take_it_back(server, visitor):
    page = start(visitor(server))
    play(page, "b2")
    resign(page, "Ann")
    expect_status(page, "Ben wins")
    button(page, "Undo").click()
    expect_score(page, 0, 0)
    expect_moves(page, "b2")


def test_a_newcomer_is_shown_the_mark_that_goes_next_until_one_has_gone(server, visitor):
    page = start(visitor(server), game="Flow")
    play(page, "a1 b2 c3 b1 b3 a3")
    expect(cell(page, "a1").locator(".pointer")).to_be_visible()
    expect(page.locator("#detail")).to_contain_text("dotted mark is the next to go")
    play(page, "c1")
    page.reload()  # It is remembered from one visit to the next.
    expect_cell(page, "b2, O, vanishes next")
    expect(page.locator(".pointer")).to_have_count(0)


def test_a_child_loses_sees_why_and_tries_again_all_on_one_screen(server, visitor):
    page = visitor(server, phone=True)
    play(start(page, "Play the computer", level="Best"), "a1 b1")
    expect_status(page, "Your turn")
    expect_one_screen(page, "Undo", "Hint", "Menu")
    play(page, "c3")
    expect_status(page, "Computer wins")
    expect_one_screen(page, "Review", "Rematch")

    button(page, "Review").click()
    expect(page.locator("#advice")).to_contain_text("You didn't block this row")
    expect_status(page, "Move 5 of 6")
    expect(page.locator(".cell .mark")).to_have_count(5)
    expect_cell(page, "a3, empty, pointed out")
    expect_one_screen(page, "Show how", "Try again", "Done")
    button(page, "Show how").click()
    expect_cell(page, "a3, O, last move, winning line")
    for move, verdict in (("c2", "Not that one"), ("a3", "Yes!")):
        button(page, "Try again").click()
        play(page, move)
        expect(page.locator("#advice")).to_contain_text(verdict)
        expect_one_screen(page, "Next")

    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("link", name="Ann v Computer")).to_be_visible()
    expect_one_screen(page, "Play the computer", "Two players", "More")
    start(page, game="Gomoku")
    expect_one_screen(page, "Undo", "Hint")


def test_a_newcomer_meets_auto_which_says_when_it_changes_and_is_remembered(server, visitor):
    page = visitor(server)
    page.goto("/")
    expect(page.get_by_label("level")).to_have_value("auto")
    button(page, "Play the computer").click()
    expect(page.locator("#about-1")).to_have_text("Level 3")
    choose(page, "Resign")
    button(page, "Yes, resign").click()
    expect(page.locator("#news")).to_contain_text("goes easier: level 2 of 10")
    for game, level in (("Flow", "Easy"), ("Classic", "Level 3")):
        start(page, "Play the computer", game, level="Auto")
        expect(page.locator("#about-1")).to_have_text(level)


def test_the_oldest_mark_is_named_faded_and_then_gone(server, visitor):
    page = start(visitor(server), game="Vanish")
    play(page, "b2 a1 c1 a3 a2 c2")
    expect_cell(page, "b2, X, vanishes next")
    expect(cell(page, "b2").locator("svg")).to_have_css("opacity", "0.6")
    play(page, "b1")
    expect(page.locator("#spoken")).to_contain_text("Ann played b1. The X at b2 vanished.")
    expect(cell(page, "b2").locator("svg")).to_have_count(0)


def test_custom_rules_are_explained_or_refused_as_they_are_typed(server, visitor):
    page = visitor(server)
    page.goto("/")
    button(page, "More").click()
    page.get_by_role("checkbox", name="Custom").check()
    said = page.locator("#custom-rules")
    page.get_by_label("Vanishing").select_option("flow")
    for fields, words in [
        ("5.5 3 3 3", "columns must be a whole number"),
        ("3 3 3 5", "before any mark can vanish"),
        ("7 5 4 3", "marks"),
        ("7 5 4 4", "Get 4 or more in a row on a 7x5 board"),
    ]:
        for field, typed in zip(page.locator("#custom input").all(), fields.split(), strict=True):
            field.fill(typed)
        expect(said).to_contain_text(words)
    page.get_by_label("Your name").press("Enter")
    expect(page.get_by_role("gridcell")).to_have_count(35)


def test_a_move_need_not_wait_for_the_answer_to_the_last(server, visitor):
    page = start(visitor(server))
    page.route("**/moves", lambda route: route.fetch())  # Only the socket tells of each move.
    play(page, "b2 a1")
    expect_cell(page, "a1, O, last move")


def test_every_match_can_be_found_again_but_empty_ones_are_not_listed(server, visitor):
    seats = [server.side_by_side(steps="b2", name=f"Old {number}") for number in range(25)]
    page = start(visitor(server), name="Empty")
    for visited, seat in enumerate(seats):  # As version 1.0 stored them.
        kept = json.dumps({"id": seat.id, "token": seat.token, "visited": visited, "listed": True})
        page.evaluate(f"localStorage['tictacflow.1.seat.{seat.id}'] = {json.dumps(kept)}")
    resign(start(page, name="Done"), "Done")
    choose(page, "End match")
    expect_status(page, "Ben wins the match")
    resign(start(page, name="Over"), "Over")
    expect_status(page, "Ben wins")
    page.goto("/")
    expect(page.locator("#latest a")).to_contain_text("0\N{EN DASH}2 · Ben wins")
    button(page, "Put away Over v Ben").click()
    page.reload()
    expect(page.locator("#latest strong")).to_have_text(["Old 24 v Ben"])
    button(page, "Put away Old 24 v Ben").click()
    choose(page, "All your matches", "link", "More")
    expect(page.locator("#earlier strong")).to_have_text(
        ["Over v Ben", "Done v Ben", "Old 24 v Ben"]
    )
    expect(page.locator("#going strong")).to_have_count(24)
    page.get_by_role("link", name="Old 0 v Ben").click()
    play(page, "a1 b1 a2 b3")
    page.goto("./#matches")
    expect(page.locator("#earlier strong").first).to_have_text("Old 0 v Ben")  # Its game is over.


def test_hints_and_values_teach_and_a_review_marks_the_mistake(server, visitor):
    page = start(visitor(server))
    play(page, "a1 b1 b2")
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_contain_text("c3 blocks")
    expect_cell(page, "c3, empty, suggested")
    play(page, "c3")
    choose(page, "Cell values", "switch")
    expect_cell(page, "a2, empty, best, win in 2")
    expect_cell(page, "c2, empty, draw")

    play(page, "a2 a3 c2")
    button(page, "Review").click()
    expect(button(page, "Try again")).to_be_visible()
    expect(page.locator("#moves .mistake")).to_have_text(re.compile(r"b1\?"))
    choose(page, "b1, O, move 2 of game 1, blunder")
    expect(page.locator("#advice")).to_contain_text("b2 was better")
    expect_status(page, "Move 2 of 7")
    expect_cell(page, "b1, O, last move, mistake")
    expect(cell(page, "b2")).to_have_accessible_name(re.compile("suggested"))
    expect(cell(page, "c1")).to_be_disabled()
    page.keyboard.press("ArrowLeft")
    expect_status(page, "Move 1 of 7")
    expect_cell(page, "b1, empty, loss in 3")

    # Nothing can change a game that isn't on show.
    button(page, "Done").click()
    button(page, "Rematch").click()
    play(page, "b2")
    choose(page, "Game 1")
    expect_status(page, "Ann wins")
    expect(button(page, "Undo")).to_be_hidden()


def test_an_unfinished_game_is_reviewed_and_the_verdict_replaces_a_hint(server, visitor):
    page = start(visitor(server))
    play(page, "a1")
    button(page, "Hint").click()
    expect_cell(page, "b2, empty, suggested")
    play(page, "b1")
    choose(page, "Review")
    expect(button(page, "Next")).to_be_visible()
    expect(page.locator(".suggested")).to_have_count(0)
    choose(page, "b1, O, move 2")
    expect(page.locator("#advice")).to_contain_text("b2 was better")


def test_analyse_keeps_the_whole_game_and_its_resignation(server, visitor):
    page = start(visitor(server))
    play(page, "a1 b1 b2")
    resign(page, "Ben")
    button(page, "Review").click()
    expect_status(page, "Move 2 of 3")
    choose(page, "Analyse")
    expect(page.locator("#line-moves button")).to_have_count(3)
    expect_status(page, "Move 2")
    button(page, "Go to the end").click()
    expect(page.locator("#analysis-detail")).to_contain_text("resignation")


def test_estimates_say_that_they_are(server, visitor):
    page = start(visitor(server), game="Gomoku")
    play(page, "h8")
    choose(page, "Cell values", "switch")
    expect(cell(page, "g7")).to_have_accessible_name(re.compile("estimate"))
    expect(page.locator("#advice")).to_contain_text("estimates")


def test_a_record_is_downloaded_and_opened_and_a_bad_one_is_explained(server, visitor):
    page = start(visitor(server))
    play(page, "a1 a2 b1 b2 c1")
    with page.expect_download() as download:
        choose(page, "Download the record")
    saved = download.value.path().read_text(encoding="utf-8")
    open_record(page, saved)
    expect_status(page, "Ann wins")
    open_record(page, "Game: flow\nb2 b2")
    expect(page.get_by_role("alert")).to_contain_text("b2 is taken")
    open_record(page, f"{saved}\nGame: gomoku\nh8")
    page.get_by_role("combobox", name="Game").select_option(index=1)
    button(page, "Open").click()
    expect_cell(page, "h8, Black, last move")


def test_the_page_loads_where_the_system_calls_scripts_plain_text(own_server, visitor):
    server = own_server(prelude="import mimetypes; mimetypes.add_type('text/plain', '.js')")
    expect_cell(start(visitor(server)), "b2, empty")
