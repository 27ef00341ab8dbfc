"""A reviewed game as rows of the log's tables, and back."""

import json
import zlib
from typing import Any, NamedTuple

from bot import __version__
from bot.board.layout import Layout
from bot.board.patterns import Pattern
from bot.board.position import SYMBOLS, Mask, Position, Tiles
from bot.board.record import Action, GameRecord, Move, Result, Source
from bot.board.rules import Cell, Rule, Strength, Style
from bot.board.total import MineTotal, TotalSource
from bot.formats.text import doubt_notes, parse_position
from bot.games.review.reviewed_game import Guess, GuessKind, Loss, Outcome, ReviewedGame
from bot.support.language import in_english

Row = dict[str, Any]

_AS_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())
_SOURCES = {source.value: source for source in TotalSource if source is not TotalSource.UNKNOWN}
_AS_MINES = bytes.maketrans(b"\0\1", b".*")


class GameRows(NamedTuple):
    game: Row
    replay: Row
    guesses: list[Row]


def rows_of(game: ReviewedGame) -> GameRows:
    facts = {name: storable(value) for name, value in _game_row(game).items()}
    return GameRows(facts, _replay_row(game), list(map(_guess_row, game.guesses)))


def storable(value: object) -> object:
    """Text is stored in English. A name from the command line may hold bytes that SQLite refuses as text."""
    if not isinstance(value, str):
        return value
    return in_english(value).encode("utf-8", "backslashreplace").decode("utf-8")


def _text(grid: Tiles | Mask, symbols: bytes = _AS_SYMBOLS) -> str:
    """A line a row. This is ten times as quick as `str` of a position."""
    cells, width = grid.tobytes().translate(symbols).decode(), grid.shape[1]
    return "\n".join([cells[start : start + width] for start in range(0, len(cells), width)])


def _position_text(position: Position) -> str:
    """The total is among the game's own columns."""
    return "\n".join([_text(position.tiles), *doubt_notes(position)])


def _position_from(text: str, total: MineTotal) -> Position:
    return parse_position(text).with_mines(total) if "#" in text else Position.from_rows(text.split(), total)


def _total_from(row: Row) -> MineTotal:
    """One that does not say where it came from proves nothing."""
    if row["mines"] is None:
        return MineTotal()
    source = _SOURCES.get(row["mines_source"], TotalSource.ASSUMED)
    return MineTotal(row["mines"], source)


def _game_row(game: ReviewedGame) -> Row:
    record = game.record
    return {
        "started": record.started,
        "player": record.player,
        "demo": record.demo,
        "skin": record.skin,
        "width": record.start.width,
        "height": record.start.height,
        "mines": record.start.mines,
        "mines_source": record.start.total.source,
        "rule": record.rule,
        "version": __version__,
        "strength": record.strength,
        "result": record.result,
        "reason": record.reason,
        "joined_midway": record.joined_midway,
        "seconds": record.seconds,
        "clicks": record.clicks,
        "guesses": len(game.guesses),
        "guesses_without_total": game.guesses_without_total,
        "needless_guesses": game.needless_guesses,
        "dead_guesses": game.dead_guesses,
        "luck": game.luck,
        "luck_variance": game.luck_variance,
        "bbbv": game.bbbv,
        "bbbv_done": game.bbbv_done,
        "bbbv_per_second": game.bbbv_per_second,
        "ioe": game.ioe,
        "source": record.source,
        "hinted": record.hinted,
        "style": record.style,
        "loss": game.loss,
        "missed_patterns": None if game.missed_patterns is None else " ".join(game.missed_patterns),
    }


def _replay_row(game: ReviewedGame) -> Row:
    moves = ",".join(  # JSON, in a third of the time
        f'["{action}",{row},{col},{1000 * seconds:.0f},{"true" if order_known else "false"}]'
        for (row, col), action, seconds, order_known in game.record.moves
    )
    return {
        "start": _position_text(game.record.start),
        "final": _position_text(game.record.final),
        "layout": _text(game.layout.mined, _AS_MINES) if game.layout else None,
        "moves": zlib.compress(f"[{moves}]".encode("ascii"), level=1),
    }


def _guess_row(guess: Guess) -> Row:
    return {
        "move": guess.move,
        "position": _position_text(guess.position),
        "row": int(guess.cell[0]),
        "col": int(guess.cell[1]),
        "safety": guess.safety,
        "best_row": int(guess.best_cell[0]),
        "best_col": int(guess.best_cell[1]),
        "best_safety": guess.best_safety,
        "needless": guess.needless,
        "dead": guess.dead,
        "outcome": guess.outcome.value,
    }


def game_from(row: Row, guesses: list[Row]) -> ReviewedGame:
    record, missed = _record_from(row), row["missed_patterns"]
    patterns = map(Pattern, (missed or "").split())
    return ReviewedGame(
        record=record,
        guesses=[
            guess._replace(pattern=next(patterns, None), given_away=1 - guess.safety)
            if guess.needless
            else guess
            for guess in (_guess_from(each, record) for each in guesses)
        ],
        guesses_without_total=int(row["guesses_without_total"]),
        layout=Layout.from_rows(row["layout"].split()) if row["layout"] else None,
        bbbv=None if row["bbbv"] is None else int(row["bbbv"]),
        bbbv_done=None if row["bbbv_done"] is None else int(row["bbbv_done"]),
        loss=Loss(row["loss"]) if row["loss"] else None,
        missed_patterns=None if missed is None else list(map(Pattern, missed.split())),
    )


def _record_from(row: Row) -> GameRecord:
    start, final = (_position_from(row[name], _total_from(row)) for name in ("start", "final"))
    if start.tiles.shape != final.tiles.shape:
        raise ValueError("its positions differ in size")
    moves = [
        Move(_cell_on(start, *cell), Action(action), milliseconds / 1000, order_known)
        for action, *cell, milliseconds, order_known in json.loads(zlib.decompress(row["moves"]))
    ]
    return GameRecord(
        start=start,
        final=final,
        moves=moves,
        result=Result(row["result"]),
        reason=row["reason"],
        seconds=float(row["seconds"]),
        lost_clicks=row["clicks"] - len(moves),
        started=float(row["started"]),
        player=str(row["player"]),
        demo=bool(row["demo"]),
        skin=str(row["skin"]),
        rule=Rule(row["rule"]),
        strength=Strength(row["strength"]) if row["strength"] else None,
        style=Style(row["style"]) if row["style"] else None,
        source=Source(row["source"]),
        hinted=bool(row["hinted"]),
    )


def _guess_from(row: Row, record: GameRecord) -> Guess:
    return Guess(
        move=int(row["move"]),
        position=_position_from(row["position"], record.start.total),
        cell=_cell_on(record.start, row["row"], row["col"]),
        safety=float(row["safety"]),
        best_cell=_cell_on(record.start, row["best_row"], row["best_col"]),
        best_safety=float(row["best_safety"]),
        kind=GuessKind.NEEDLESS if row["needless"] else GuessKind.FORCED,
        dead=bool(row["dead"]),
        outcome=Outcome(row["outcome"]),
    )


def _cell_on(board: Position, row: int, col: int) -> Cell:
    if row not in range(board.height) or col not in range(board.width):
        raise ValueError(f"cell ({row}, {col}) is off the board")
    return row, col
