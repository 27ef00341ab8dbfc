"""Where new drills come from: a player's needless guesses, her slowest patterns, and the generator."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from bot.board.patterns import Pattern
from bot.board.playback import position_before
from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.record import BOT
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, select
from bot.games.review.reviewed_game import Guess
from bot.games.time_lost import timed_games
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.generator import generate
from bot.lab.study_rules import Deduction
from bot.practice.drill import Drill, Origin, drill_for
from bot.solver.analysis import analyze
from bot.solver.explain.contradictions import ImpossiblePositionError

_GAMES_WITH_MISTAKES, _GAMES_TIMED = 100, 30  # the latest
_SLOW_PATTERNS, _DRILLS_A_PATTERN = 3, 10
_IN_SIGHT = 4  # cells
_BOARD = 16, 16, 56
_LONGEST_SIDE, _FEWEST_CHOICES = 10, 6  # of a generated drill


def all_modes(player: str | None) -> Selection:
    return Selection(player=player, mode=None)


def own_drills(player: str | None) -> Iterator[Drill]:
    """Mistakes, the latest first, and slow spots in turn. A `player` of None stands for all people."""
    for turn in zip_longest(_from_mistakes(player), _from_slow_patterns(player)):
        yield from (drill for drill in turn if drill and drill.analysis.exact)


def _from_mistakes(player: str | None) -> Iterator[Drill]:
    with GameLog(writing=False) as log:
        rows = select(log, replace(all_modes(player), needless=True), ["id", "player"], "started, id")
        latest = [game_id for game_id, name in rows if name != BOT][-_GAMES_WITH_MISTAKES:]
        games = [log.game(game_id) for game_id in reversed(latest)]
    for game in games:
        for guess in reversed(game.guesses):
            if guess.needless:
                with suppress(ImpossiblePositionError):  # a misread game
                    yield drill_of_mistake(guess)


def drill_of_mistake(guess: Guess) -> Drill:
    """It shows the safe cell that she passed by, and the one that she clicked if that lies near."""
    is_near = np.abs(np.subtract(guess.cell, guess.best_cell)).max() <= _IN_SIGHT
    cells = [guess.best_cell, guess.cell] if is_near else [guess.best_cell]
    if guess.safety == 0 and not is_near:
        cells = [guess.cell]  # what she missed is that this was a mine
    return drill_for(guess.position, cells, Origin.MISTAKE)


def _from_slow_patterns(player: str | None) -> Iterator[Drill]:
    with GameLog(writing=False) as log:
        timed = timed_games(log, all_modes(player), _GAMES_TIMED)
        slow = [
            sorted(
                ((pause, game.id) for game in timed for pause in game.pauses if pause.cause is pattern),
                key=lambda met: -met[0].lost,
            )
            for pattern in Pattern
            if pattern is not Pattern.SINGLE
        ]
        slow.sort(key=lambda met: -sum(pause.lost for pause, _game in met) / max(len(met), 1))
        worst = [
            each for met in slow[:_SLOW_PATTERNS] for each in met[:_DRILLS_A_PATTERN] if each[0].lost > 0
        ]
        records = {game_id: log.game(game_id).record for game_id in {game_id for _pause, game_id in worst}}
    for pause, game_id in worst:
        record = records[game_id]
        with suppress(ImpossiblePositionError):
            cells = [record.moves[pause.move].cell, *pause.numbers]
            drill = drill_for(position_before(record, pause.move), cells, Origin.SLOW)
            if drill.pattern not in (None, Pattern.SINGLE):
                yield drill


def generated_drill(rng: np.random.Generator, has_safe_cell: bool) -> Drill:
    """From a place where single numbers get no further."""
    game = AllSeeingGame(Deduction.SINGLE)
    while True:
        board = generate(*_BOARD, start=(8, 8), seed=int(rng.integers(2**62)), needs=Deduction.SUBTRACTION)
        mined, numbers = board.layout.mined, board.layout.numbers
        game.begin(board.layout).open(board.start)
        while game.left_to_open:
            position = Position(np.where(game.unknown, Tile.COVERED, np.where(mined, Tile.FLAG, numbers)))
            safe = sorted(analyze(position).safe)
            choices = safe if has_safe_cell else cells_of(game.unknown & (count_around(position.opened) > 0))
            drill = drill_for(position, [choices[rng.integers(len(choices))]], Origin.GENERATED)
            if bool(drill.pattern) == has_safe_cell and _is_worth_asking(drill) and rng.random() < 0.5:
                return drill
            game.open(*safe)


def _is_worth_asking(drill: Drill) -> bool:
    position = drill.position
    choices = (position.tiles == Tile.COVERED) & (count_around(position.opened) > 0)
    is_short = max(position.width, position.height) <= _LONGEST_SIDE
    return is_short and drill.pattern is not Pattern.SINGLE and bool(choices.sum() >= _FEWEST_CHOICES)
