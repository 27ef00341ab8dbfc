"""Measures where to begin on the common boards, and writes the solver's table of first clicks.

    python -m scripts.first_clicks [--games 50000] [--seed 11]

The candidates lie on the diagonal from a corner. Each gets as many low-noise estimates by `strong`.
"""

import json

import numpy as np
import typer

from bot.board.rules import BoardSpec, Rule, Strength
from bot.lab.simulation import deal, estimate_game, hidden_board
from bot.solver.count.enumeration import Count
from bot.solver.guess.first_click import TABLE
from bot.solver.guess.guesser import EFFORTS, guesser_for

BOARDS = [BoardSpec(*each) for each in ((8, 8, 10), (9, 9, 10), (16, 16, 40), (30, 16, 99), (30, 20, 130))]
INSETS = {Rule.SAFE: (0, 2), Rule.OPENING: (1, 2, 3, 4)}  # under `xp`, layouts are not equally likely


def estimates(spec: BoardSpec, rule: Rule, inset: int, seeds: range) -> np.ndarray:
    effort = EFFORTS[Strength.STRONG]
    board, count, guesser = hidden_board(spec, rule, effort), Count.scratch(), guesser_for(rule, effort)
    board.first_row, board.first_col = spec.height - 1 - inset, spec.width - 1 - inset
    return np.array([deal(board, seed) or estimate_game(board, count, guesser) for seed in seeds])


def main(games: int = 50_000, seed: int = 11) -> None:
    seeds, table = range(seed << 32, (seed << 32) + games), {}
    for rule, insets in INSETS.items():
        for spec in BOARDS:
            name = f"{rule} {spec.width}x{spec.height}/{spec.mines}"
            rates = {
                inset: 100 * estimates(spec, rule, inset, seeds)
                for inset in insets
                if 2 * inset < spec.height
            }
            table[name] = max(rates, key=lambda inset: rates[inset].mean())
            parts = (
                f"{inset}: {each.mean():.2f} ± {1.96 * each.std() / games**0.5:.2f}"
                for inset, each in rates.items()
            )
            print(name, *parts, sep="   ", flush=True)
    TABLE.write_text(json.dumps(table, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
