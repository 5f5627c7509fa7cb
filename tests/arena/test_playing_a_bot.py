"""`play --computer BOT`."""

import subprocess

from commands import COMMAND, run

from tictacflow import read_games


def play(*arguments, typed):
    return run("play", *arguments, typed="\n".join([*typed, ""]))


def test_a_match_is_saved_with_the_bots_name_and_only_a_named_file_is_ever_run(bot, tmp_path):
    ran, save = tmp_path / "ran", tmp_path / "match.txt"
    ann = bot("ann", f"open({str(ran)!r}, 'w').close()")
    done = play("--computer", ann, "--save", save, typed=["Sam", "x", "b2", "draw", "quit"])
    assert "ann (bot) played a1." in done.stdout
    assert "ann (bot) declined the draw." in done.stdout
    assert "--computer" in done.stdout.splitlines()[-1]
    assert "ann.py" not in save.read_text()

    ran.unlink()
    alone = play("--resume", "--save", save, typed=["quit"])
    assert "Both sides now move from the keyboard." in alone.stdout
    other = play("--resume", "--save", save, "--computer", "random", typed=[])
    assert "the opponent is ann (bot), and can't become random (bot)" in other.stderr
    assert not ran.exists()

    play("--resume", "--save", save, "--computer", ann, typed=["c3", "undo", "c2", "quit"])
    assert read_games(save)[0].moves == ("b2", "a1", "c2", "b1")


def test_a_fault_is_shown_with_its_line_and_a_mended_file_goes_on(bot, tmp_path):
    command = [*COMMAND, "play", "--computer", bot("ann", "1 / 0"), "--save", tmp_path / "m"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, errors="replace") as game:
        print("Sam\nx\nb2", file=game.stdin, flush=True)
        fault = next(line for line in game.stdout if "gave no move" in line)
        assert "ZeroDivisionError" in fault
        assert next(game.stdout) == "ann.py, line 3: 1 / 0\n"
        bot("ann", "return 'c3'")
        said, _ = game.communicate("\na1\nundo\na2\nclaim\nn\n")
    assert "ann (bot) played c3." in said
    assert "it made an illegal move" in said
    assert "Sam wins by forfeit." in said
    assert read_games(tmp_path / "m")[0].moves == ("b2", "c3", "a2")


def test_a_bot_that_expects_x_to_start_still_knows_its_side_when_o_does(bot):
    counting = "assert (position.turn == 'X') == len(position.legal_moves) % 2"
    done = play("--computer", bot("ann", counting), typed=["Sam", "o", "b2", "quit"])
    assert "ann (bot) played a1." in done.stdout


def test_a_bot_opens_with_swap2_and_answers_a_pass(bot, tmp_path):
    typed = ["Sam", "h8", "h9", "j10", "pass", "quit"]
    play("renju", "--swap2", "--computer", bot("ann"), "--save", tmp_path / "m", typed=typed)
    assert read_games(tmp_path / "m")[0].moves[3:] == ("a1", "pass", "b1")


def test_what_is_not_one_bot_is_refused(bot, tmp_path):
    bot("class/ann"), bot("class/ben")
    assert "holds several bots" in play("--computer", tmp_path / "class", typed=[]).stderr
    assert "'hrad' is not a level" in play("--computer", "hrad", typed=[]).stderr
