"""The solver's speed beside ms-toollib's in the same run, its slowest move, and a very large board.

python -m scripts.bench_solver [--positions FILE.jsonl] [--move-games 100000]
"""

import json
import resource
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import ms_toollib
import numpy as np
import typer

import bot
from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, cells_of
from bot.board.rules import BoardSpec, Level, Rule, Strength
from bot.lab.simulation import deal, hidden_board, play_game
from bot.lab.win_rates import play_games
from bot.solver.analysis import safe_cells
from bot.solver.count.enumeration import Count
from bot.solver.guess.guesser import EFFORTS, guesser_for

EXPERT = Level.EXPERT.spec
PEER_COVERED = 10
GAMES = {Strength.FAST: 10_000, Strength.STRONG: 5_000, Strength.MAX: 2_000}


def peer_rows(position: Position) -> list[list[int]]:
    return np.where(position.opened, position.tiles, PEER_COVERED).tolist()


def peer_games_per_second(games: int) -> float:
    """Opens all that the peer finds safe, or else its safest cell. Only the peer's own calls are timed."""
    rng, seconds = np.random.default_rng(0), 0.0
    for _ in range(games):
        game = Game(Layout.deal(EXPERT, Rule.SAFE, (0, 0), rng))
        game.open((0, 0))
        while not game.over:
            position = game.position
            rows, started = peer_rows(position), time.process_time()
            risks = ms_toollib.cal_probability_onboard(rows, EXPERT.mines)[0]
            seconds += time.process_time() - started
            risk = np.where(position.opened, np.inf, risks)
            for cell in cells_of(risk == 0) or cells_of(risk == risk.min())[:1]:
                game.open(cell)
    return games / seconds


def compare_games() -> None:
    peer = peer_games_per_second(200)
    print(f"Safest cell on ms-toollib: {peer:,.0f} expert games a CPU second")
    for strength, games in GAMES.items():
        play_games(EXPERT, Rule.SAFE, EFFORTS[strength], [0])
        started = time.process_time()
        play_games(EXPERT, Rule.SAFE, EFFORTS[strength], range(games))
        speed = games / (time.process_time() - started)
        print(f"{strength}: {speed:,.0f} a CPU second, {speed / peer:.1f} times the peer")


def expert_positions(path: Path | None) -> list[Position]:
    """From a file of JSON lines with `rows` and `mines`, or else the guesses of some games."""
    if path is not None:
        cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        read = [Position.from_rows(case["rows"], case["mines"]) for case in cases]
        return [position for position in read if (position.tiles.size, position.mines) == (480, EXPERT.mines)]
    rng, positions = np.random.default_rng(0), []
    for _ in range(30):
        game = Game(Layout.deal(EXPERT, Rule.SAFE, (15, 29), rng))
        while not game.over:
            safe = safe_cells(game.position)
            positions += [] if safe else [game.position]
            for cell in safe or [bot.best_move(game.position)]:
                game.open(cell)
    return [position for position in positions if position.opened.any()]


def median_seconds(call: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(9):
        started = time.thread_time()
        call(*arguments)
        times.append(time.thread_time() - started)
    return median(times)


def compare_probabilities(positions: list[Position]) -> None:
    ours = median(median_seconds(bot.mine_probabilities, position) for position in positions)
    peers = median(
        median_seconds(ms_toollib.cal_probability_onboard, peer_rows(position), position.mines)
        for position in positions
    )
    print(
        f"Probabilities, median of {len(positions)} positions: {ours * 1e6:.0f} us, "
        f"ms-toollib {peers * 1e6:.0f} us, {peers / ours:.1f} times as fast"
    )


def slowest_game(strength: Strength, games: int) -> None:
    """No move takes longer than the game that holds it."""
    board, slowest = hidden_board(EXPERT, Rule.SAFE, EFFORTS[strength]), 0.0
    count, guesser = Count.scratch(), guesser_for(Rule.SAFE, EFFORTS[strength])
    for seed in range(games):
        started = time.thread_time()
        deal(board, seed)
        play_game(board, count, guesser)
        slowest = max(slowest, time.thread_time() - started)
    print(f"{strength}: the slowest of {games:,} expert games took {slowest:.3f} s in all")


def large_board() -> None:
    play_games(EXPERT, Rule.SAFE, EFFORTS[Strength.STRONG], [0], estimate=True)  # So compiling is not timed.
    spec, started = BoardSpec(100, 100, 2000), time.process_time()
    _, guesses = play_games(spec, Rule.SAFE, EFFORTS[Strength.STRONG], [0], estimate=True)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    seconds = time.process_time() - started
    print(f"{spec} played to its end: {guesses} guesses, {seconds:.2f} s, peak {megabytes:.0f} MB")


def main(positions: Path | None = None, move_games: int = 100_000) -> None:
    compare_probabilities(expert_positions(positions))
    compare_games()
    large_board()
    slowest_game(Strength.STRONG, move_games)
    slowest_game(Strength.MAX, move_games // 5)


if __name__ == "__main__":
    typer.run(main)
