"""One person under one name, however each program spells it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.board.record import BOT
from bot.board.replay import NO_NAME
from bot.games.log.game_log import GameLog
from bot.support.errors import BadInputError
from bot.support.language import _


class LoggedPlayer(NamedTuple):
    player: str
    games: int
    aliases: list[str]  # names that are logged as this one


def logged_players(log: GameLog) -> list[LoggedPlayer]:
    """Those with the most games first."""
    aliases = defaultdict(list)
    for name, player in log.query("SELECT name, player FROM aliases ORDER BY name"):
        aliases[player].append(name)
    counts = log.query("SELECT player, count(*) FROM games WHERE NOT demo GROUP BY 1 ORDER BY 2 DESC, 1")
    return [LoggedPlayer(player, games, aliases[player]) for player, games in counts]


def check_merge(log: GameLog, old_names: Sequence[str], new_name: str) -> None:
    if not new_name.strip():
        raise BadInputError(_("The new name is empty. Give the name to keep last."))
    if BOT in (*old_names, new_name):
        raise BadInputError(_("'bot' is sweepbot itself, whose games stay apart. Choose another name."))
    known = "SELECT 1 FROM games WHERE player = ?1 UNION ALL SELECT 1 FROM aliases WHERE name = ?1 LIMIT 1"
    for name in old_names:
        if not log.query(known, [name]):
            raise BadInputError(
                _("The log has no player {name!r}. `sweepbot players` lists them.").format(name=name)
            )


def merge_players(log: GameLog, old_names: Sequence[str], new_name: str) -> None:
    """Their games become `new_name`'s, and so will those that come under the old names later."""
    with log.transaction():
        check_merge(log, old_names, new_name)
        for name in old_names:
            log.query("UPDATE games SET player = ?2 WHERE player = ?1", [name, new_name])
            log.query("UPDATE aliases SET player = ?2 WHERE player = ?1", [name, new_name])
            log.query("INSERT OR REPLACE INTO aliases VALUES (?, ?)", [name, new_name])
            log.query("UPDATE games SET player = ?2 WHERE signed = ?1 AND source != 'play'", [name, new_name])
        log.query("DELETE FROM aliases WHERE name = ?", [new_name])


def split_player(log: GameLog, name: str) -> None:
    """Undo the merge of a name."""
    with log.transaction():
        if not log.query("DELETE FROM aliases WHERE name = ? RETURNING 1", [name]):
            raise BadInputError(
                _("{name!r} was not merged into anyone. `sweepbot players` lists such names.").format(
                    name=name
                )
            )
        log.query("UPDATE games SET player = signed WHERE signed = ?", [name])


def name_histories(log: GameLog) -> None:
    """A history table names no player, so its games go to the one whose replays it lists most."""
    with log.transaction():
        owners = defaultdict[bytes, Counter[str]](Counter)
        for history, name, count in log.query(
            "SELECT history, signed, count(*) FROM imports JOIN games ON game = id JOIN replays USING (game)"
            " WHERE history NOT NULL AND source != 'play' AND signed != ? GROUP BY 1, 2",
            [NO_NAME],
        ):
            owners[history][name] = count
        for history, names in owners.items():
            [(name, count)] = names.most_common(1)
            log.query(
                "UPDATE games SET signed = ?, player = ?"
                " WHERE signed = ? AND id IN (SELECT game FROM imports WHERE history = ?)",
                [name, log.player_called(name), NO_NAME, history],
            )
