"""A match as it is shown: the board, the players and their points, and what has just happened."""

from tictacflow.console import board
from tictacflow.console.scene import COLOURS, GOOD, Line, Scene, line
from tictacflow.console.welcome import title_of
from tictacflow.core import Cell, Labels, Match
from tictacflow.core.match import level_now
from tictacflow.service.session.session import Session
from tictacflow.service.wording import levels, results, words
from tictacflow.support.text import counted


def of(session: Session, news: str, hinted: Cell | None = None) -> Scene:
    """Return the current game as it stands."""
    match, labels, game = session.match, session.labels, session.match.game
    notes = [line(news)] if news else []
    if game.outcome:
        notes += [_result(match, labels), line(words.score(match), style="bold")]
        notes += [line(change)] if (change := levels.change(match)) else []
    elif match.opening:
        notes.append(line(words.opening_task(match), style="dim"))
    else:
        notes += board.warnings(game.position, labels)
    title = f"{title_of(match.rules)}, game {len(match.games)}"
    above = [*_players(match), [], *_headline(session)]
    marked = {hinted: "?"} if hinted else {}
    return Scene(game.position, labels, board.last_move(game), notes, title, above, marked)


def last(match: Match, labels: Labels) -> Scene:
    """Return the board to leave behind, with its result if it has one."""
    game = match.game
    notes = [_result(match, labels)] if game.outcome else []
    return Scene(game.position, labels, board.last_move(game), notes)


def _result(match: Match, labels: Labels) -> Line:
    assert match.game.outcome
    end = "!" if match.game.outcome.line else "."
    return line(words.result(match, -1, labels) + end, style=GOOD)


def _players(match: Match) -> list[Line]:
    rows = []
    for player, total in match.score.items():
        mark, level = match.mark(player), level_now(match, player)
        pointer = ">" if player == match.mover and not match.game.outcome else " "
        side = f"{pointer} {'?' if match.opening else mark} "
        rows.append(line((side, COLOURS[mark]), f"{words.who(player)}: {counted(total, 'point')}"))
        rows += [line(f"    {levels.title(level)}", style="dim")] if level else []
    return rows


def _headline(session: Session) -> list[Line]:
    match, game = session.match, session.match.game
    if not game.outcome:
        is_thinking = bool(match.mover.level)  # Not so a bot, which may have failed.
        return [line(words.turn_of(words.who(match.mover), is_thinking), style="bold")]
    winner = game.outcome.winner
    names = {winner: words.who(match.player(winner))} if winner else None
    told = results.headline(game, session.labels, names)
    style = f"{COLOURS[winner] if winner else 'bold'} reverse"
    return [line(f" *** {told}! *** " if winner else f"  {told}  ", style=style)]
