"""Over a player's latest games: the seconds that each pattern costs her, against her pace on easy cells."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from bot.board.patterns import Pattern
from bot.board.playback import position_before
from bot.board.position import Position
from bot.board.record import BOT
from bot.board.rules import Cell
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, select
from bot.games.pauses import Cause, Delay, Pause, pauses_of

LATEST_GAMES = 100
_SURE_ERRORS = 3  # standard errors, since several causes are tried
_LEAST_SECONDS = 0.03  # each time; clocks tick in hundredths


class TimedGame(NamedTuple):
    id: int
    started: float
    pauses: list[Pause]


class SlowSpot(NamedTuple):
    cause: Cause
    seconds_a_game: float  # lost
    times_a_game: float
    seconds_each: float
    example_game: int  # where it cost her most
    example: Pause


class TimeLost(NamedTuple):
    games: int
    easy_seconds: float | None  # over a cell that one number decides, without the mouse's travel
    spots: list[SlowSpot]  # the costliest first, and only those that chance does not explain


def timed_games(log: GameLog, selection: Selection, most: int = LATEST_GAMES) -> list[TimedGame]:
    """People's latest games, the oldest first."""
    return _timed(log, [game_id for game_id, *_group in _peoples_games(log, selection)[-most:]])


def time_lost_by_group(log: GameLog, selection: Selection, most: int = 1) -> dict[tuple[str, str], TimeLost]:
    """By level and player, for those with the most games. They share `LATEST_GAMES` between them."""
    groups = defaultdict(list)
    for game_id, level, player in _peoples_games(log, selection):
        groups[level, player].append(game_id)
    busiest = sorted(groups, key=lambda group: -len(groups[group]))[:most]
    return {
        group: time_lost(_timed(log, groups[group][-LATEST_GAMES // len(busiest) :])) for group in busiest
    }


def time_lost(games: Sequence[TimedGame]) -> TimeLost:
    by_cause = defaultdict[Cause, list[tuple[int, Pause]]](list)
    for game in games:
        for pause in game.pauses:
            by_cause[pause.cause].append((game.id, pause))
    easy = [pause for _id, pause in by_cause.pop(Pattern.SINGLE, [])]
    by_cause.pop(Delay.OTHER, None)
    if not easy:
        return TimeLost(len(games), None, [])
    usual, spread = np.mean([pause.lost for pause in easy]), np.std([pause.lost for pause in easy])
    spots = []
    for cause, met in by_cause.items():
        over = float(np.mean([pause.lost for _id, pause in met]) - usual)
        if over >= max(_LEAST_SECONDS, _SURE_ERRORS * spread * sqrt(1 / len(met) + 1 / len(easy))):
            each, often = float(np.mean([pause.seconds for _id, pause in met])), len(met) / len(games)
            spots.append(SlowSpot(cause, over * often, often, each, *max(met, key=lambda one: one[1].lost)))
    spots.sort(key=lambda spot: -spot.seconds_a_game)
    return TimeLost(len(games), float(np.mean([pause.seconds for pause in easy])), spots)


def example_of(log: GameLog, spot: SlowSpot) -> tuple[Position, Cell]:
    """What she saw, and where she then clicked."""
    record, move = log.game(spot.example_game).record, spot.example.move
    return position_before(record, move), record.moves[move].cell


def _peoples_games(log: GameLog, selection: Selection) -> list[tuple[int, str, str]]:
    """The id, level and player of those whose moves are known."""
    if not log.query("SELECT 1 FROM games WHERE player != ? LIMIT 1", [BOT]):
        return []  # far quicker than sorting a long run of the bot's
    rows = select(log, selection, ["id", "level", "player", "guesses"], "started, id")
    return [row[:3] for row in rows if row[2] != BOT and row[3] is not None]


def _timed(log: GameLog, game_ids: Sequence[int]) -> list[TimedGame]:
    games = ((game_id, log.game(game_id)) for game_id in game_ids)
    return [TimedGame(game_id, game.record.started, pauses_of(game)) for game_id, game in games]
