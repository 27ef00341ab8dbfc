"""The game log: adding a reviewed game, getting it back, and taking it out."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from bot import __version__
from bot.board.layout import Layout
from bot.board.patterns import Pattern
from bot.board.position import Position
from bot.board.record import Action, GameRecord, Move, Result, Source
from bot.board.rules import Cell, Rule, Strength, Style
from bot.errors import BadInputError
from bot.journal.database import (
    PATIENCE_SECONDS,
    LogError,
    connect,
    distrusting_values,
    explaining_errors,
    transaction,
)
from bot.journal.reviewed import Guess, Loss, Outcome, ReviewedGame
from bot.language import _, in_english
from bot.paths import data_folder

LARGEST_ID = 2**63 - 1


class GameLog:
    """A log file, by default the one in the data folder. Several processes may write to it at once."""

    def __init__(
        self, path: Path | None = None, *, writing: bool = True, patience: float = PATIENCE_SECONDS
    ) -> None:
        """`patience` is how many seconds each call waits for another process, before `LogBusyError`."""
        self.path = path or data_folder() / "games.sqlite"
        with explaining_errors(self.path):
            if path and not writing and not path.exists():
                raise LogError(
                    _("There is no log at {path}. Check the file's name and place.").format(path=path)
                )
        self._connection = connect(self.path, writing=writing, patience=patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that the block writes reaches the disk together, or not at all."""
        with explaining_errors(self.path), transaction(self._connection):
            yield

    def add(self, game: ReviewedGame) -> int:
        """Put a game on disk, and return its id."""
        with self.transaction():
            game_id = self._insert("games", _game_row(game))
            self._insert("replays", {"game": game_id} | _replay_row(game))
            for guess in game.guesses:
                self._insert("guesses", {"game": game_id} | _guess_row(guess))
        return game_id

    def forget(self, game_ids: Sequence[int]) -> None:
        """Take out all of these games or, if one is not there, none."""
        with self.transaction():
            for game_id in dict.fromkeys(game_ids):
                self._check_has(game_id)
                for table in "imports", "guesses", "replays":
                    self.query(f"DELETE FROM {table} WHERE game = ?", [game_id])
                self.query("DELETE FROM games WHERE id = ?", [game_id])

    def game(self, game_id: int | None = None) -> ReviewedGame:
        """The game with this id, or else the latest."""
        game_id = self.latest_id() if game_id is None else game_id
        self._check_has(game_id)
        rows = self._named_rows("SELECT * FROM games JOIN replays ON game = id WHERE id = ?", game_id)
        guesses = self._named_rows("SELECT * FROM guesses WHERE game = ? ORDER BY move", game_id)
        with distrusting_values(self.path):
            return _game_from(rows[0], guesses)

    def latest_id(self) -> int:
        [(latest,)] = self.query("SELECT max(id) FROM games")
        if latest is None:
            raise BadInputError(
                _("{path} has no games yet. `sweepbot import`, `watch` and `play` log them.").format(
                    path=self.path
                )
            )
        return int(latest)

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return list(self.rows(sql, parameters))

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        """A query's rows one by one. Writers wait until the last has been taken."""
        with explaining_errors(self.path):
            yield from self._connection.execute(sql, [_storable(value) for value in parameters])

    def define(self, name: str, function: Callable[..., str]) -> None:
        """Make a function available to queries."""
        self._connection.create_function(name, -1, function, deterministic=True)

    def _check_has(self, game_id: int) -> None:
        if not 0 < game_id <= LARGEST_ID or not self.query("SELECT 1 FROM games WHERE id = ?", [game_id]):
            raise BadInputError(
                _("{path} has no game {id}. `sweepbot stats --list 20` shows ids.").format(
                    path=self.path, id=game_id
                )
            )

    def _named_rows(self, sql: str, game_id: int) -> list[sqlite3.Row]:
        with explaining_errors(self.path):
            cursor = self._connection.execute(sql, [game_id])
            return [sqlite3.Row(cursor, row) for row in cursor.fetchall()]

    def _insert(self, table: str, row: Mapping[str, object]) -> int:
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._connection.execute(sql, [_storable(value) for value in row.values()]).lastrowid or 0


def logged_layout(game_id: int, path: Path | None = None) -> Layout:
    """Where the mines were in a logged game."""
    with GameLog(path, writing=False) as log:
        layout = log.game(game_id).layout
    if layout is None:
        raise BadInputError(
            _("Game {id} ended without showing its mines. Choose another game.").format(id=game_id)
        )
    return layout


def _storable(value: object) -> object:
    """Text is stored in English. A name from the command line may hold bytes that SQLite refuses as text."""
    if not isinstance(value, str):
        return value
    return in_english(value).encode("utf-8", "backslashreplace").decode("utf-8")


def _game_row(game: ReviewedGame) -> dict[str, object]:
    record = game.record
    return {
        "started": record.started,
        "player": record.player,
        "demo": record.demo,
        "skin": record.skin,
        "width": record.start.width,
        "height": record.start.height,
        "mines": record.start.mines,
        "mines_source": record.mines_source,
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


def _replay_row(game: ReviewedGame) -> dict[str, object]:
    moves = [
        [move.action, *map(int, move.cell), round(1000 * move.seconds), move.order_known]
        for move in game.record.moves
    ]
    return {
        "start": str(game.record.start),
        "final": str(game.record.final),
        "layout": "\n".join(game.layout.rows) if game.layout else None,
        "moves": zlib.compress(json.dumps(moves, separators=(",", ":")).encode("ascii")),
    }


def _guess_row(guess: Guess) -> dict[str, object]:
    return {
        "move": guess.move,
        "position": str(guess.position),
        "row": int(guess.cell[0]),
        "col": int(guess.cell[1]),
        "safety": guess.safety,
        "best_row": int(guess.best_cell[0]),
        "best_col": int(guess.best_cell[1]),
        "best_safety": guess.best_safety,
        "needless": guess.needless,
        "dead": guess.dead,
        "outcome": guess.outcome,
    }


def _game_from(row: sqlite3.Row, guesses: list[sqlite3.Row]) -> ReviewedGame:
    record, missed = _record_from(row), row["missed_patterns"]
    return ReviewedGame(
        record=record,
        guesses=[_guess_from(guess, record) for guess in guesses],
        guesses_without_total=int(row["guesses_without_total"]),
        layout=Layout.from_rows(row["layout"].split()) if row["layout"] else None,
        bbbv=None if row["bbbv"] is None else int(row["bbbv"]),
        bbbv_done=None if row["bbbv_done"] is None else int(row["bbbv_done"]),
        loss=Loss(row["loss"]) if row["loss"] else None,
        missed_patterns=None if missed is None else list(map(Pattern, missed.split())),
    )


def _record_from(row: sqlite3.Row) -> GameRecord:
    start, final = (Position.from_rows(row[name].split(), row["mines"]) for name in ("start", "final"))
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
        mines_source=row["mines_source"],
        rule=Rule(row["rule"]),
        strength=Strength(row["strength"]) if row["strength"] else None,
        style=Style(row["style"]) if row["style"] else None,
        source=Source(row["source"]),
        hinted=bool(row["hinted"]),
    )


def _guess_from(row: sqlite3.Row, record: GameRecord) -> Guess:
    return Guess(
        move=int(row["move"]),
        position=Position.from_rows(row["position"].split(), record.start.mines),
        cell=_cell_on(record.start, row["row"], row["col"]),
        safety=float(row["safety"]),
        best_cell=_cell_on(record.start, row["best_row"], row["best_col"]),
        best_safety=float(row["best_safety"]),
        needless=bool(row["needless"]),
        dead=bool(row["dead"]),
        outcome=Outcome(row["outcome"]),
    )


def _cell_on(board: Position, row: int, col: int) -> Cell:
    if row not in range(board.height) or col not in range(board.width):
        raise ValueError(f"cell ({row}, {col}) is off the board")
    return row, col
