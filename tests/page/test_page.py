"""Playing and learning on one screen, in a real browser."""

import re

from playwright.sync_api import expect
from web.harness import COMPILE_SECONDS
from web.pages import button, cell, expect_cell, expect_score, expect_status, play, start

COMPILING = COMPILE_SECONDS * 1000


def test_one_click_starts_a_game_against_the_computer_with_nothing_from_elsewhere(server, visitor):
    page, asked = visitor(server), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/")
    button(page, "Play the computer").click()
    play(page, "b2")
    expect(page.locator("#spoken")).to_contain_text("Computer played O at", timeout=COMPILING)
    expect_status(page, "Your turn")
    button(page, "Undo").click()
    expect_cell(page, "b2, empty")
    assert all(url.startswith(f"{server.url}/") for url in asked)


def test_a_match_keeps_marks_alternates_the_starter_and_names_its_winner(server, visitor):
    page = visitor(server)
    page.goto("/")
    expect(page.get_by_role("radio", name="Flow").first).to_be_checked()
    expect(page.get_by_label("Nought", exact=True)).to_be_hidden()
    page.get_by_role("radio", name="Classic").check()
    page.get_by_label("Nought", exact=True).check()
    button(page, "Play side by side").click()
    play(page, "a1 a2 b1 b2 c1")
    expect_status(page, "Player 1 wins")
    expect_cell(page, "c1, O, last move, winning line")
    button(page, "Rematch").click()
    expect_status(page, "Player 2\N{RIGHT SINGLE QUOTATION MARK}s turn")
    button(page, "Offer a draw").click()
    button(page, "Accept").click()
    expect_score(page, 3, 1)
    button(page, "End match").click()
    expect_status(page, "Player 1 wins the match")


def test_the_oldest_mark_is_named_faded_and_then_gone(server, visitor):
    page = start(visitor(server), game="Vanish")
    play(page, "b2 a1 c1 a3 a2 c2")
    expect_cell(page, "b2, X, vanishes next")
    expect(cell(page, "b2").locator("svg")).to_have_css("opacity", "0.6")
    play(page, "b1")
    expect(page.locator("#spoken")).to_contain_text("Ann played X at b1, and b2 vanished.")
    expect(cell(page, "b2").locator("svg")).to_have_count(0)


def test_custom_rules_are_explained_or_refused_as_they_are_typed(server, visitor):
    page = visitor(server)
    page.goto("/")
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Columns").fill("7")
    page.get_by_label("Vanishing").select_option("reuse")
    page.get_by_label("Marks each").fill("3")
    expect(page.get_by_role("status")).to_contain_text("Too few marks")
    page.get_by_label("Marks each").fill("4")
    expect(page.get_by_role("status")).to_contain_text("Get 4 or more in a row on a 7x5 board")
    button(page, "Play side by side").click()
    expect(page.get_by_role("gridcell")).to_have_count(35)


def test_a_double_click_makes_one_match_and_one_move(server, visitor):
    page = visitor(server)
    page.goto("/")
    button(page, "Play side by side").dblclick()
    cell(page, "b2").dblclick()
    play(page, "a1")
    expect(page.get_by_role("list", name="Moves").get_by_role("button")).to_have_text(["b2", "a1"])
    expect(page.get_by_role("alert")).to_be_empty()
    page.go_back()
    expect(page.get_by_role("link", name="Player 1 v Player 2")).to_have_count(1)


def test_a_move_need_not_wait_for_the_answer_to_the_last(server, visitor):
    page = start(visitor(server))
    page.route("**/moves", lambda route: route.fetch())  # Only the socket tells of each move.
    play(page, "b2 a1")
    expect_cell(page, "a1, O, last move")


def test_the_first_page_lists_this_browsers_unfinished_matches(server, visitor):
    page = start(visitor(server), name="Done")
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    button(page, "End match").click()
    expect_status(page, "Ben wins the match")
    start(page, name="Dropped")
    play(start(page, name="Going"), "b2")
    page.goto("/")
    button(page, "Remove Dropped v Ben from this list").click()
    page.reload()
    expect(page.locator("#matches strong")).to_have_text(["Going v Ben"])
    page.get_by_role("link", name="Going v Ben").click()
    expect_cell(page, "b2, X, last move")


def test_hints_and_values_teach_and_a_review_marks_the_mistake(server, visitor):
    page = start(visitor(server))
    play(page, "a1 b1 b2")
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_contain_text("c3 blocks", timeout=COMPILING)
    expect_cell(page, "c3, empty, suggested")
    play(page, "c3")
    page.get_by_role("switch", name="Cell values").click()
    expect_cell(page, "a2, empty, win in 2")
    expect_cell(page, "c2, empty, draw")
    page.get_by_role("switch", name="Cell values").click()

    play(page, "a2 a3 c2")
    button(page, "Step back").click()
    expect_cell(page, "c2, empty")
    expect(button(page, "b1, O, move 2 of game 1, mistake")).to_have_text("b1?")
    button(page, "Next mistake").click()
    expect(page.locator("#advice")).to_have_text("b1 was a mistake: b2 was better.")
    expect(cell(page, "c1")).to_be_disabled()
    page.keyboard.press("ArrowRight")
    expect_status(page, "Move 3 of 7")


def test_estimates_say_that_they_are(server, visitor):
    page = start(visitor(server), game="Gomoku")
    play(page, "h8")
    page.get_by_role("switch", name="Cell values").click()
    expect(cell(page, "g7")).to_have_accessible_name(re.compile("estimate"), timeout=COMPILING)
    expect(page.locator("#advice")).to_contain_text("estimates")


def test_a_record_is_downloaded_and_opened_and_a_bad_one_is_explained(server, visitor, tmp_path):
    page = start(visitor(server))
    play(page, "a1 a2 b1 b2 c1")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = tmp_path / download.value.suggested_filename
    download.value.save_as(record)
    saved = record.read_text(encoding="utf-8")

    def open_record(text):
        record.write_text(text, encoding="utf-8")
        page.goto("/")
        with page.expect_file_chooser() as chooser:
            button(page, "Open a record").click()
        chooser.value.set_files(record)

    open_record(saved)
    expect_status(page, "Ann wins")
    open_record("Game: flow\nb2 b2")
    expect(page.get_by_role("alert")).to_contain_text("b2 is taken")
    open_record(f"{saved}\nGame: gomoku\nh8")
    page.get_by_role("combobox", name="Game").select_option(index=1)
    button(page, "Open").click()
    expect_cell(page, "h8, X, last move")


def test_a_player_who_waits_for_compiling_is_told_why(own_server, visitor, tmp_path):
    server = own_server(NUMBA_CACHE_DIR=str(tmp_path / "cold"))
    page = start(visitor(server), "Play the computer", "Gomoku")
    play(page, "h8")
    expect(page.locator("#notice")).to_contain_text("compile")


def test_the_page_loads_where_the_system_calls_scripts_plain_text(own_server, visitor):
    server = own_server(prelude="import mimetypes; mimetypes.add_type('text/plain', '.js')")
    expect_cell(start(visitor(server)), "b2, empty")


def test_an_unknown_match_says_so(server, visitor):
    page = visitor(server)
    page.goto("/m/nothing")
    expect(page.get_by_text("There is no such match.")).to_be_visible()
