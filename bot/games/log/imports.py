"""Logging each game once, whichever replays, cut-off copies, tables and watchers tell of it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from bot.board.layout import Layout
from bot.board.position import Position
from bot.board.record import Action, Result, Source
from bot.board.replay import NO_NAME, GameSummary
from bot.games.log.game_log import GameLog
from bot.games.log.rows import GameRows, Row, hash_of, rows_of, summary_rows, unpacked_moves
from bot.games.review.opening_key import opening_key
from bot.games.review.reviewed_game import ReviewedGame

CLOCKS_AGREE_SECONDS = 60  # between a replay's date and the time at which sweepbot saw the same game begin
_STAMPS_AGREE_SECONDS = 5  # between a table's date and its replay's
_LENGTHS_AGREE_SECONDS = 0.0101  # tables have hundredths
_SEEN_LATE_SECONDS = 1.5  # a frame after the click, and a date that is cut to the second
_ALIKE = 0.8  # the share of a watched game's clicks that its replay has in the same order
_STORED = "SELECT games.*, final, layout, moves FROM games LEFT JOIN replays ON game = id"


class ImportedGame(NamedTuple):
    """Ready for the log, so that workers have done nearly all of the work."""

    rows: GameRows
    file_hash: bytes  # of the replay's bytes, so that they need not be reviewed again
    date: int | None = None  # the replay's own, in milliseconds
    history: bytes | None = None  # the same for all lines of a table
    opening: str | None = None  # its `opening_key`
    last_click: float = 0.0


def prepared(game: ReviewedGame | GameSummary, content: bytes, date: datetime | None) -> ImportedGame:
    """`content` is the replay, and `date` the one in it."""
    if isinstance(game, GameSummary):
        return ImportedGame(summary_rows(game), hash_of(content))
    # Converters copy a date's digits, whatever its zone, and some leave it out.
    stated = round(1000 * date.replace(tzinfo=date.tzinfo or UTC).timestamp()) if date else None
    record = game.record
    return ImportedGame(
        rows_of(game),
        hash_of(content),
        stated if record.dated else None,
        opening=opening_key(record),
        last_click=record.moves[-1].seconds,
    )


def id_of_file(log: GameLog, file_hash: bytes) -> int | None:
    rows = log.query("SELECT game FROM imports WHERE file_hash = ?", [file_hash])
    return int(rows[0][0]) if rows else None


def id_of_game(log: GameLog, imported: ImportedGame) -> int | None:
    """Of the logged game that this is. Where it tells more than the log did, it takes that one's place."""
    if known := id_of_file(log, imported.file_hash):
        return known
    rows = imported.rows
    if not (stored := next(_same_games(log, imported), None)):
        return None
    if _tells_more(rows, stored):
        kept = ["source", "demo"] + ["player", "signed"] * (stored["signed"] != NO_NAME)
        kept += ["started", "dated"] * (stored["dated"] and not rows.game["dated"])
        kept += ["hinted"] * (stored["source"] != Source.IMPORT)
        log.replace(stored["id"], rows._replace(game=rows.game | {name: stored[name] for name in kept}))
    elif stored["mode"] is None or (stored["source"] == Source.WATCH and rows.replay):
        log.query("UPDATE games SET mode = ? WHERE id = ?", [rows.game["mode"], stored["id"]])
    _note_file(log, imported, stored["id"])
    return int(stored["id"])


def add_new(log: GameLog, imported: ImportedGame) -> int:
    _note_file(log, imported, game_id := log.add_rows(imported.rows))
    return game_id


def _note_file(log: GameLog, imported: ImportedGame, game_id: int) -> None:
    values = [imported.file_hash, imported.date, imported.history, game_id]
    log.query("INSERT INTO imports VALUES (?, ?, ?, ?)", values)


def _tells_more(rows: GameRows, stored: Row) -> bool:
    """A replay tells more than a table or a watcher, and a whole one more than a part."""
    game = rows.game
    if stored["source"] in (Source.PLAY, Source.APP):
        return False
    if not rows.replay:  # only a replay that an earlier version misplayed is put right
        return stored["mode"] is None and game["result"] != stored["result"]
    if stored["moves"] is None or stored["result"] == Result.ABORTED:
        return bool(
            game["result"] != Result.ABORTED or (stored["moves"] and game["clicks"] >= stored["clicks"])
        )
    return bool(
        game["result"] != Result.ABORTED
        and (
            stored["source"] == Source.WATCH
            or stored["mode"] is None
            or (stored["path"] is None, game["dated"]) > (False, stored["dated"])
        )
    )


def _same_games(log: GameLog, imported: ImportedGame) -> Iterator[Row]:
    if imported.rows.replay:
        yield from _same_replays(log, imported)
    yield from _seen_live(log, imported.rows)
    yield from _same_figures(log, imported.rows)


def _same_replays(log: GameLog, imported: ImportedGame) -> Iterator[Row]:
    """The same clicks at the same times, as far as a cut-off copy goes."""
    game, replay = imported.rows.game, imported.rows.replay
    for stored in log.named_rows(
        f"{_STORED} WHERE layout_hash = ?1 AND EXISTS (SELECT 1 FROM imports WHERE imports.game = id"
        " AND history IS NULL AND (NOT dated OR ?2 IS NULL OR abs(date - ?2) < 1000))",
        [replay["layout_hash"], imported.date],
    ):
        ours, theirs = unpacked_moves(stored["moves"]), unpacked_moves(replay["moves"])
        shorter = stored if len(ours) < len(theirs) else game
        is_start = all(one == other for one, other in zip(ours, theirs, strict=False))
        if is_start and (len(ours) == len(theirs) or shorter["result"] == Result.ABORTED):
            yield stored
    if game["dated"]:  # version 2 knew nothing of mines that move, and played the game on another board
        yield from log.named_rows(
            f"{_STORED} WHERE seconds = ? AND started = ? AND mode IS NULL AND ? = 'forgiving'",
            [game["seconds"], game["started"], game["mode"]],
        )


def _seen_live(log: GameLog, rows: GameRows) -> Iterator[Row]:
    """Played or watched on this board, and either during this game, or with the same clicks."""
    game, replay = rows.game, rows.replay
    start, reach = game["started"], CLOCKS_AGREE_SECONDS + game["seconds"]
    near = log.named_rows(
        f"{_STORED} WHERE source != 'import' AND started BETWEEN ? AND ? AND width = ? AND height = ?"
        " ORDER BY abs(started - ?)",
        [start - reach, start + reach, game["width"], game["height"], start],
    )
    if replay and not game["dated"]:
        near += log.named_rows(
            f"{_STORED} WHERE source != 'import' AND layout_hash = ?", [replay["layout_hash"]]
        )
    for stored in near:
        results = {stored["result"], game["result"]}
        if results == {Result.WON, Result.LOST}:
            continue
        if not replay:
            if stored["bbbv"] in (None, game["bbbv"]) and _is_at_same_time(game, stored):
                yield stored
        elif _is_on_board(stored, replay["layout"]) and (
            _is_at_same_time(game, stored) or _has_same_clicks(rows, stored)
        ):
            yield stored


def _is_on_board(stored: Row, layout: str) -> bool:
    if stored["layout"]:
        return bool(stored["layout"] == layout)
    seen, board = Position.from_rows(stored["final"].partition("#")[0]), Layout.from_rows(layout.split())
    return bool(seen.opened.any() and ((seen.tiles == board.numbers) & ~board.mined)[seen.opened].all())


def _is_at_same_time(game: Row, stored: Row) -> bool:
    """Nobody plays two games at once."""
    ends = [each["started"] + each["seconds"] for each in (game, stored)]
    shared = min(ends) - max(game["started"], stored["started"])
    if not game["dated"]:
        return False
    if shared > max(min(game["seconds"], stored["seconds"]) / 2, _SEEN_LATE_SECONDS):
        return True
    is_cut = Result.ABORTED in (game["result"], stored["result"])
    starts_agree = abs(game["started"] - stored["started"]) <= _SEEN_LATE_SECONDS
    ends_agree = abs(ends[0] - ends[1]) <= _SEEN_LATE_SECONDS
    return bool((starts_agree or stored["joined_midway"]) and (ends_agree or (is_cut and starts_agree)))


def _has_same_clicks(rows: GameRows, stored: Row) -> bool:
    """For a replay whose clock is off, or which has no date."""
    ours, theirs = (
        [(row, col) for action, row, col, *rest in unpacked_moves(moves) if action != Action.FLAG]
        for moves in (stored["moves"], rows.replay["moves"])
    )
    shared = sum(block.size for block in SequenceMatcher(None, ours, theirs, False).get_matching_blocks())
    is_as_long = abs(rows.game["seconds"] - stored["seconds"]) <= _SEEN_LATE_SECONDS
    return bool(
        is_as_long and shared >= _ALIKE * (len(ours) - 1)
    )  # the click that began an opening is unseen


def _same_figures(log: GameLog, rows: GameRows) -> Iterator[Row]:
    """Where either has no moves: the same board size, 3BV, result and time, at the same date."""
    game = rows.game
    for stored in log.named_rows(
        f"{_STORED} WHERE seconds BETWEEN ?1 - ?2 AND ?1 + ?2 AND bbbv = ?3 AND width = ?4 AND height = ?5"
        " AND (abs(started - ?6) <= ?7 OR NOT (dated AND ?8) AND clicks = ?9) ORDER BY abs(started - ?6)",
        [
            game["seconds"],
            _LENGTHS_AGREE_SECONDS,
            *(game[name] for name in ("bbbv", "width", "height", "started")),
            _STAMPS_AGREE_SECONDS,
            game["dated"],
            game["clicks"],
        ],
    ):
        has_moves = [bool(rows.replay), stored["moves"] is not None]
        is_next_line = not any(has_moves) and abs(stored["started"] - game["started"]) >= 1
        was_misplayed = stored["mode"] is None and game["mode"] != "standard"
        if not (all(has_moves) or is_next_line) and (stored["result"] == game["result"] or was_misplayed):
            yield stored
