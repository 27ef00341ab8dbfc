"""Measures how often a strength wins, by plain play or by the low-noise estimate."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.rates import Z_95, Rate
from bot.board.rules import BoardSpec, Rule, Strength, Style
from bot.lab.batches import Plan, WorkTotal
from bot.lab.efficiency import PressedGames, play_by_presses
from bot.lab.simulation import deal, estimate_game, hidden_board, play_game
from bot.solver.count.enumeration import Count
from bot.solver.guess.guesser import EFFORTS, Effort, guesser_for

_CELLS_PER_CHUNK = 240_000  # 500 expert games
_SAMPLED_WINS = 4  # of each chunk; a game takes several times as long press by press


@dataclass(frozen=True)
class Trial:
    """Strengths that play the same boards."""

    spec: BoardSpec
    rule: Rule
    strengths: tuple[Strength, ...]
    estimate: bool = False
    style: Style | None = None  # with none, only a sample of the wins is played again, in the plain style

    def __str__(self) -> str:
        settings = self.spec, self.rule, *self.strengths, "estimate" * self.estimate, self.style
        return " ".join(map(str, filter(None, ["bench", *settings])))

    def __call__(self, rng: np.random.Generator, games: int) -> Mapping[str, float]:
        seeds, first_wins = rng.integers(1 << 62, size=games).tolist(), None
        sums: dict[str, float] = {}
        for strength in self.strengths:
            started = time.thread_time()
            wins, guesses, clicks, ioe = self._play(strength, seeds)
            first_wins = wins if first_wins is None else first_wins
            sums |= {
                f"{strength} wins": wins.sum(),
                f"{strength} squares": (wins**2).sum(),
                f"{strength} squared gaps": ((wins - first_wins) ** 2).sum(),
                f"{strength} guesses": guesses,
                f"{strength} counted": len(clicks),
                f"{strength} clicks": clicks.sum(),
                f"{strength} clicks squared": (clicks**2).sum(),
                f"{strength} ioe": ioe.sum(),
                f"{strength} ioe squared": (ioe**2).sum(),
                f"{strength} seconds": time.thread_time() - started,
            }
        return sums

    def _play(self, strength: Strength, seeds: Sequence[int]) -> PressedGames:
        if self.style:
            return play_by_presses(self.spec, self.rule, strength, seeds, self.style)
        wins, guesses = play_games(self.spec, self.rule, EFFORTS[strength], seeds, self.estimate)
        sample = [] if self.estimate else [seeds[game] for game in np.flatnonzero(wins)[:_SAMPLED_WINS]]
        again = play_by_presses(self.spec, self.rule, strength, sample, Style.PLAIN)
        return again._replace(wins=wins, guesses=guesses)


class Mean(NamedTuple):
    value: float
    interval: tuple[float, float]

    @classmethod
    def of(cls, total: float, squares: float, count: int) -> "Mean":
        mean = total / count
        margin = Z_95 * sqrt(max(squares / count - mean**2, 0) / (count - 1)) if count > 1 else 1.0
        return cls(mean, (mean - margin, mean + margin))


class Score(NamedTuple):
    """How one strength did in a trial."""

    trial: Trial
    strength: Strength
    games: int
    wins: float  # whole, unless it is an estimate
    win_rate: Mean
    gain: Mean | None  # over the trial's first strength, on the same boards
    mean_guesses: float
    games_per_cpu_second: float
    counted: int = 0  # the won games whose clicks were counted
    clicks: Mean | None = None
    ioe: Mean | None = None


def plan_trials(trials: Sequence[Trial], games: int, seed: int) -> Plan:
    chunk_games = min(max(_CELLS_PER_CHUNK // trials[0].spec.cells, 1), 2000)
    return Plan({str(trial): trial for trial in trials}, games, seed, chunk_games)


def scores_of(trial: Trial, total: WorkTotal) -> list[Score]:
    sums, games, first, scores = total.sums, total.games, trial.strengths[0], []
    for strength in trial.strengths:
        wins = sums[f"{strength} wins"] if trial.estimate else round(sums[f"{strength} wins"])
        if trial.estimate:
            mean, (low, high) = Mean.of(wins, sums[f"{strength} squares"], games)
            rate = Mean(mean, (max(low, 0.0), min(high, 1.0)))
        else:
            rate = Mean(wins / games, Rate(wins, games).interval)
        gap, squares = wins - sums[f"{first} wins"], sums[f"{strength} squared gaps"]
        gain = None if strength is first else Mean.of(gap, squares, games)
        guesses, speed = sums[f"{strength} guesses"] / games, games / max(sums[f"{strength} seconds"], 1e-3)
        counted = sums[f"{strength} counted"]
        clicks, ioe = (
            Mean.of(sums[f"{strength} {name}"], sums[f"{strength} {name} squared"], counted)
            if counted
            else None
            for name in ("clicks", "ioe")
        )
        scores.append(Score(trial, strength, games, wins, rate, gain, guesses, speed, counted, clicks, ioe))
    return scores


def play_games(
    spec: BoardSpec, rule: Rule, effort: Effort, seeds: Sequence[int], estimate: bool = False
) -> tuple[NDArray[np.float64], int]:
    """Each game's result, from 0 to 1, and the guesses of all of them."""
    board = hidden_board(spec, rule, effort)
    count, guesser = Count.scratch(), guesser_for(rule, effort)
    play = estimate_game if estimate else play_game
    wins = np.empty(len(seeds))
    for game, seed in enumerate(seeds):
        deal(board, seed)
        wins[game] = play(board, count, guesser)
    return wins, int(board.guesses)
