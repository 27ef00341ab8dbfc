"""A reviewed game as rows of the log's tables, and back."""

import json
import sqlite3
import zlib
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot import __version__
from bot.board.layout import Layout
from bot.board.patterns import Pattern
from bot.board.position import SYMBOLS, Mask, Position, Tiles
from bot.board.record import Action, GameRecord, Mode, Move, Result, Source
from bot.board.replay import GameSummary
from bot.board.rules import Cell, Rule, Strength, Style
from bot.board.total import MineTotal, TotalSource
from bot.formats.text import doubt_notes, parse_position
from bot.games.figures import effective_clicks, flag_clicks, pointer_path
from bot.games.review.reviewed_game import Guess, GuessKind, Loss, Outcome, ReviewedGame
from bot.support.language import in_english

Row = dict[str, Any]
# What decoding a row may raise: SQLite checks its pages, but not the values in them.
SPOILED = ValueError, TypeError, LookupError, AttributeError, OverflowError, zlib.error

_AS_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())
_AS_TILES = bytes.maketrans(f"{SYMBOLS}\n".encode(), bytes([*range(len(SYMBOLS)), 0xFF]))
_SOURCES = {source.value: source for source in TotalSource if source is not TotalSource.UNKNOWN}
_AS_MINES = bytes.maketrans(b"\0\1", b".*")


class GameRows(NamedTuple):
    game: Row
    replay: Row  # empty for a game with no moves
    guesses: list[Row]


def rows_of(game: ReviewedGame) -> GameRows:
    verdicts, guesses = verdict_rows(game)
    facts = {name: storable(value) for name, value in _game_row(game).items()}
    return GameRows(facts | verdicts, _replay_row(game), guesses)


def verdict_rows(game: ReviewedGame) -> tuple[Row, list[Row]]:
    """The columns of `games` that come of judging the moves, and the rows of `guesses`."""
    verdicts = {
        "guesses": len(game.guesses),
        "guesses_without_total": game.guesses_without_total,
        "needless_guesses": game.needless_guesses,
        "early_guesses": game.early_guesses,
        "dead_guesses": game.dead_guesses,
        "luck": game.luck,
        "luck_variance": game.luck_variance,
        "loss": storable(game.loss),
        "missed_patterns": " ".join(game.missed_patterns),
        "flags": flag_clicks(game.record),
        "effective_clicks": effective_clicks(game),
    }
    return verdicts, list(map(_guess_row, game.guesses))


def summary_rows(game: GameSummary) -> GameRows:
    done = game.bbbv_done
    copied = (
        "started player result seconds clicks bbbv bbbv_done hinted mode dated flags effective_clicks path"
    )
    facts = {name: getattr(game, name) for name in copied.split()} | {
        "demo": False,
        "skin": game.program,
        "width": game.spec.width,
        "height": game.spec.height,
        "mines": game.spec.mines,
        "mines_source": TotalSource.GIVEN,
        "rule": Rule.SAFE,
        "version": __version__,
        "joined_midway": False,
        "bbbv_per_second": done / game.seconds if done is not None and game.seconds else None,
        "ioe": done / game.clicks if done is not None and game.clicks else None,
        "source": Source.IMPORT,
    }
    return GameRows({name: storable(value) for name, value in facts.items()}, {}, [])


def insert(connection: sqlite3.Connection, table: str, row: Row) -> int:
    sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(sql, list(row.values())).lastrowid or 0


def update(connection: sqlite3.Connection, game_id: int, row: Row) -> None:
    sql = f"UPDATE games SET {', '.join(f'{name} = ?' for name in row)} WHERE id = ?"
    connection.execute(sql, [*row.values(), game_id])


def hash_of(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()


def layout_hash(layout: str | None) -> bytes | None:
    return hash_of(layout.encode()) if layout else None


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
    if "#" in text:
        return parse_position(text).with_mines(total)
    rows = text.encode().translate(_AS_TILES).split(b"\xff")  # ten times as quick as `Position.from_rows`
    if len(set(map(len, rows))) > 1 or text.strip(f"{SYMBOLS}\n"):
        raise ValueError("a position in it is no board")
    return Position(np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1), total)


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
        "bbbv": game.bbbv,
        "bbbv_done": game.bbbv_done,
        "bbbv_per_second": game.bbbv_per_second,
        "ioe": game.ioe,
        "source": record.source,
        "hinted": record.hinted,
        "style": record.style,
        "mode": record.mode,
        "dated": record.dated,
        "path": pointer_path(record) if game.path is None else game.path,
    }


def _replay_row(game: ReviewedGame) -> Row:
    record, layout = game.record, _text(game.layout.mined, _AS_MINES) if game.layout else None
    return {
        "start": _position_text(record.start),
        "final": _position_text(record.final),
        "layout": layout,
        "layout_hash": layout_hash(layout),
        "moves": _packed_moves(record.moves),
        "idle_clicks": _packed_moves(record.idle_clicks) if record.idle_clicks else None,
        "pointer": None if record.pointer is None else _packed_pointer(record.pointer),
    }


def _packed_moves(moves: list[Move]) -> bytes:
    text = ",".join(  # JSON, in a third of the time
        f'["{action}",{row},{col},{1000 * seconds:.0f},{"true" if order_known else "false"}]'
        for (row, col), action, seconds, order_known in moves
    )
    return zlib.compress(f"[{text}]".encode("ascii"), level=1)


def unpacked_moves(packed: bytes | None) -> list[list[Any]]:
    return list(json.loads(zlib.decompress(packed))) if packed is not None else []


def _moves_from(packed: bytes | None, board: Position) -> list[Move]:
    rows, cols, actions = range(board.height), range(board.width), {each.value: each for each in Action}
    return [
        Move((rows.index(row), cols.index(col)), actions[action], milliseconds / 1000, order_known)
        for action, row, col, milliseconds, order_known in unpacked_moves(packed)
    ]


def _packed_pointer(pointer: NDArray[np.int32]) -> bytes:
    """Steps pack far better than places."""
    return zlib.compress(np.diff(pointer, axis=0, prepend=0).T.astype("<i4").tobytes(), level=1)


def _pointer_from(packed: bytes) -> NDArray[np.int32]:
    return np.frombuffer(zlib.decompress(packed), "<i4").reshape(3, -1).T.cumsum(axis=0, dtype=np.int32)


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
        "early": guess.kind is GuessKind.EARLY,
        "pattern": storable(guess.pattern),
        "given_away": guess.given_away,
        "dead": guess.dead,
        "outcome": guess.outcome.value,
    }


def game_from(row: Row, guesses: list[Row]) -> ReviewedGame:
    record = _record_from(row)
    return ReviewedGame(
        record=record,
        guesses=[_guess_from(guess, record) for guess in guesses],
        guesses_without_total=int(row["guesses_without_total"]),
        layout=Layout.from_rows(row["layout"].split()) if row["layout"] else None,
        bbbv=None if row["bbbv"] is None else int(row["bbbv"]),
        bbbv_done=None if row["bbbv_done"] is None else int(row["bbbv_done"]),
        loss=Loss(row["loss"]) if row["loss"] else None,
        path=None if row["path"] is None else float(row["path"]),
    )


def _record_from(row: Row) -> GameRecord:
    start, final = (_position_from(row[name], _total_from(row)) for name in ("start", "final"))
    if start.tiles.shape != final.tiles.shape:
        raise ValueError("its positions differ in size")
    moves = _moves_from(row["moves"], start)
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
        mode=Mode(row["mode"] or Mode.STANDARD),
        dated=bool(row["dated"]),
        idle_clicks=_moves_from(row["idle_clicks"], start),
        pointer=None if row["pointer"] is None else _pointer_from(row["pointer"]),
    )


def _guess_from(row: Row, record: GameRecord) -> Guess:
    return Guess(
        move=int(row["move"]),
        position=_position_from(row["position"], record.start.total),
        cell=_cell_on(record.start, row["row"], row["col"]),
        safety=float(row["safety"]),
        best_cell=_cell_on(record.start, row["best_row"], row["best_col"]),
        best_safety=float(row["best_safety"]),
        kind=GuessKind.NEEDLESS if row["needless"] else GuessKind.EARLY if row["early"] else GuessKind.FORCED,
        pattern=Pattern(row["pattern"]) if row["pattern"] else None,
        given_away=float(row["given_away"]),
        dead=bool(row["dead"]),
        outcome=Outcome(row["outcome"]),
    )


def _cell_on(board: Position, row: int, col: int) -> Cell:
    if row not in range(board.height) or col not in range(board.width):
        raise ValueError(f"cell ({row}, {col}) is off the board")
    return row, col
