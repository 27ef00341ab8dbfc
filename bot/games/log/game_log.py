"""The game log: adding a reviewed game, getting it back, and taking it out."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from bot.board.layout import Layout
from bot.board.record import Source
from bot.games.log.database import (
    PATIENCE_SECONDS,
    LogError,
    connect,
    distrusting_values,
    explaining_errors,
    transaction,
)
from bot.games.log.rows import GameRows, Row, game_from, insert, rows_of, storable
from bot.games.review.reviewed_game import ReviewedGame
from bot.support.errors import BadInputError
from bot.support.language import _
from bot.support.paths import LOG_NAME, data_folder

LARGEST_ID = 2**63 - 1


class GameLog:
    """A log file, by default the one in the data folder. Several processes may write to it at once."""

    def __init__(
        self, path: Path | None = None, *, writing: bool = True, patience: float = PATIENCE_SECONDS
    ) -> None:
        """`patience` is how many seconds each call waits for another process, before `LogBusyError`."""
        self.path = path or data_folder() / LOG_NAME
        with explaining_errors(self.path):
            if path and not writing and not path.exists():
                raise LogError(
                    _("There is no log at {path}. Check the file's name and place.").format(path=path)
                )
        self._connection = connect(self.path, writing=writing, patience=patience)
        self._defined: set[str] = set()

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
        return self.add_rows(rows_of(game))

    def add_rows(self, rows: GameRows) -> int:
        with self.transaction():
            signed = rows.game.get("signed") or rows.game["player"]
            player = signed if rows.game["source"] == Source.PLAY else self.player_called(signed)
            game_id = self._insert("games", rows.game | {"signed": signed, "player": player})
            if rows.replay:
                self._insert("replays", rows.replay | {"game": game_id})
            for guess in rows.guesses:
                self._insert("guesses", guess | {"game": game_id})
        return game_id

    def replace(self, game_id: int, rows: GameRows) -> None:
        """Put a better account of a game under its id."""
        with self.transaction():
            self._delete(game_id)
            self.add_rows(rows._replace(game=rows.game | {"id": game_id}))

    def player_called(self, name: str) -> str:
        """The player into whom this name was merged, or else the name."""
        return str(
            self.query("SELECT coalesce((SELECT player FROM aliases WHERE name = ?1), ?1)", [name])[0][0]
        )

    def forget(self, game_ids: Sequence[int]) -> None:
        """Take out all of these games or, if one is not there, none."""
        with self.transaction():
            for game_id in dict.fromkeys(game_ids):
                self._check_has(game_id)
                self.query("DELETE FROM imports WHERE game = ?", [game_id])
                self._delete(game_id)

    def game(self, game_id: int | None = None) -> ReviewedGame:
        """The game with this id, or else the latest."""
        game_id = self.latest_id() if game_id is None else game_id
        game, replay, guesses = self.stored_rows(game_id)
        if not replay and game["guesses"] is None:
            raise BadInputError(
                _(
                    "The log has only the result and the time of game {id}, and none of its clicks. "
                    "Import its replay, or choose another game."
                ).format(id=game_id)
            )
        with distrusting_values(self.path):
            return game_from(game | replay, guesses)

    def stored_rows(self, game_id: int) -> GameRows:
        self._check_has(game_id)
        [game] = self.named_rows("SELECT * FROM games WHERE id = ?", [game_id])
        replays = self.named_rows("SELECT * FROM replays WHERE game = ?", [game_id])
        guesses = self.named_rows("SELECT * FROM guesses WHERE game = ? ORDER BY move", [game_id])
        return GameRows(game, replays[0] if replays else {}, guesses)

    def latest_id(self) -> int:
        """Of a game with its clicks, if there is one."""
        [(latest,)] = self.query(
            "SELECT coalesce((SELECT max(game) FROM replays), (SELECT max(id) FROM games))"
        )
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
            yield from self._connection.execute(sql, list(map(storable, parameters)))

    def named_rows(self, sql: str, parameters: Sequence[object]) -> list[Row]:
        with explaining_errors(self.path):
            cursor = self._connection.execute(sql, list(map(storable, parameters)))
            return [dict(sqlite3.Row(cursor, row)) for row in cursor.fetchall()]

    def define(self, name: str, function: Callable[..., str]) -> None:
        """Make a function available to queries."""
        if name not in self._defined:  # SQLite would have to prepare every statement again
            self._connection.create_function(name, -1, function, deterministic=True)
            self._defined.add(name)

    def _check_has(self, game_id: int) -> None:
        if not 0 < game_id <= LARGEST_ID or not self.query("SELECT 1 FROM games WHERE id = ?", [game_id]):
            raise BadInputError(
                _("{path} has no game {id}. `sweepbot stats --list 20` shows ids.").format(
                    path=self.path, id=game_id
                )
            )

    def _insert(self, table: str, row: Row) -> int:
        return insert(self._connection, table, row)

    def _delete(self, game_id: int) -> None:
        for table, key in ("guesses", "game"), ("replays", "game"), ("games", "id"):
            self.query(f"DELETE FROM {table} WHERE {key} = ?", [game_id])


def logged_layout(game_id: int, path: Path | None = None) -> Layout:
    """Where the mines were in a logged game."""
    with GameLog(path, writing=False) as log:
        layout = log.game(game_id).layout
    if layout is None:
        raise BadInputError(
            _("Game {id} ended without showing its mines. Choose another game.").format(id=game_id)
        )
    return layout
