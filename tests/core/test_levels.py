import pytest

from tictacflow import Computer, Match, Player, Rules, TicTacFlowError
from tictacflow.core.match import auto_after, level_now
from tictacflow.records import match_of, parse, records_of, to_text
from tictacflow.service.wording.levels import change


def play(level, results):
    """Return a match in which the person has won, drawn or lost each game, and its levels."""
    match, levels = Match(Rules.parse("flow"), "Ann", Player("", level)), []
    for result in results:
        if match.game.outcome:
            match.next_game()
        levels.append(level_now(match, match.players[1]))
        if result == "d":
            match.game.agree_draw()
        else:
            match.game.resign(match.mark(match.players[result == "w"]))
    return match, levels


@pytest.mark.parametrize(
    ("level", "results", "levels", "remembered"),
    [
        ("auto", "wwlwl", "3 medium hard 6 hard", "auto-6"),
        ("auto", "wwwww", "3 medium hard 9 best", "auto-10+"),
        ("auto", "ldll", "3 easy 1 1", "auto-1"),
        ("auto-6", "ww", "6 hard", "auto-8"),
        ("4", "wl", "4 4", "None"),
    ],
)
def test_auto_follows_the_results_and_goes_on_from_a_record(level, results, levels, remembered):
    match, played = play(level, results)
    assert (played, str(auto_after(match))) == (levels.split(), remembered)
    assert auto_after(match_of(parse(to_text(records_of(match))))) == auto_after(match)


def test_auto_says_when_it_changes():
    assert change(play("auto", "w")[0]) == "Next game the computer plays better: level 5 of 10."
    assert change(play("auto", "wl")[0]) == "Next game the computer goes easier: level 4 of 10."
    assert change(play("auto-1", "l")[0]) == change(play("hard", "w")[0]) == ""


@pytest.mark.parametrize("level", [0, 11, 2.5, True, "auto-11", "auto"])
def test_what_is_no_level_is_refused(level):
    with pytest.raises(TicTacFlowError, match="1 to 10"):
        Computer(level)
