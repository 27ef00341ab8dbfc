"""Measures `best_clicks` against ZiNi, and on beginner boards against an integer program.

python -m scripts.best_clicks_check [--boards BEGINNER INTERMEDIATE EXPERT] [--seed S]
"""

import argparse
import time
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.optimize import LinearConstraint, milp

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.measures import connected_groups, zini
from bot.board.position import cells_of
from bot.board.record import Action
from bot.board.rules import Cell, Level, Status, neighbours
from bot.lab.fewest_clicks.path import best_path
from bot.lab.study import uniform_layout


def wins(layout: Layout, presses: Iterable[tuple[Action, Cell]]) -> bool:
    """Whether the last press, and no earlier one, wins."""
    game = Game(layout)
    for action, cell in presses:
        if game.over:
            return False
        {Action.OPEN: game.open, Action.FLAG: game.toggle_flag, Action.CHORD: game.chord}[action](cell)
    return game.status is Status.WON


def optimum(layout: Layout) -> int:
    """By a model that shares nothing with the search, and weighs a chord on every number.

    Each opening and chord is clicked open, or opened by a neighbour. Rings that only open one another are
    forbidden as they turn up.
    """
    zeros = (layout.numbers == 0) & ~layout.mined
    labels, openings = connected_groups(zeros)
    numbers = cells_of(~zeros & ~layout.mined)
    around = {cell: list(neighbours(cell, *zeros.shape)) for cell in numbers}
    touches = {cell: {int(labels[near]) for near in around[cell]} - {0} for cell in numbers}
    arcs: list[tuple[Any, Any]] = [(cell, opening) for cell in numbers for opening in touches[cell]]
    arcs += [(opening, cell) for cell, opening in arcs]
    arcs += [
        (cell, near)
        for cell in numbers
        for near in around[cell]
        if near in touches and not touches[cell] & touches[near]
    ]
    nodes = [*numbers, *range(1, openings + 1)]
    prices = {("chord", node): node in touches for node in nodes} | {("arc", arc): False for arc in arcs}
    prices |= {("click", node): True for node in (*nodes, *cells_of(layout.mined))}
    rows, least = [], []

    def require(plus: Iterable[Any], minus: Iterable[Any] = (), bound: int = 0) -> None:
        weights = dict.fromkeys(plus, 1) | dict.fromkeys(minus, -1)
        rows.append([weights.get(name, 0) for name in prices])
        least.append(bound)

    def require_a_way_in(ring: set[Any]) -> None:
        ways = [("arc", (one, other)) for one, other in arcs if other in ring and one not in ring]
        for node in ring:
            require([*ways, *(("click", each) for each in ring)], [("chord", node)])

    for node in nodes:
        require_a_way_in({node})
        if node not in touches:
            require([("chord", node)], bound=1)
        elif not touches[node]:
            require(
                [("click", node), *(("chord", near) for near in around[node] if near in touches)], bound=1
            )
        for near in around.get(node, []):
            if layout.mined[near]:
                require([("click", near)], [("chord", node)])
    for one, other in arcs:
        require([("chord", one)], [("arc", (one, other)), ("arc", (other, one))])
    while True:
        found = milp(
            [*prices.values()], integrality=1, bounds=(0, 1), constraints=LinearConstraint(rows, least)
        )
        used = {name for name, value in zip(prices, found.x, strict=True) if value > 0.5}
        stuck = {node for node in nodes if ("chord", node) in used}
        rings = []
        while stuck:
            ring = {stuck.pop()}
            while more := {other for one, other in arcs if one in ring} & stuck:
                ring, stuck = ring | more, stuck - more
            rings += [ring] * all(("click", node) not in used for node in ring)
        if not rings:
            return round(float(found.fun))
        for ring in rings:
            require_a_way_in(ring)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, nargs=3, default=[200, 200, 20])
    parser.add_argument("--seed", type=int, default=2901)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    best_path(uniform_layout(Level.EXPERT.spec, rng))  # loads the kernels
    for level, boards in zip((Level.BEGINNER, Level.INTERMEDIATE, Level.EXPERT), options.boards, strict=True):
        layouts, paths, seconds = [uniform_layout(level.spec, rng) for _ in range(boards)], [], []
        for layout in layouts:
            began = time.process_time()
            paths.append(best_path(layout))
            seconds.append(time.process_time() - began)
        clicks, exact = (
            np.array([len(path.presses) for path in paths]),
            np.array([path.exact for path in paths]),
        )
        zinis = np.array([zini(layout) for layout in layouts])
        won = sum(wins(layout, path.presses) for layout, path in zip(layouts, paths, strict=True))
        print(
            f"{level}: {won} of {boards} paths win, {exact.sum()} exact; {clicks.mean():.2f} clicks, "
            f"ZiNi {zinis.mean():.2f} ({1 - clicks.sum() / zinis.sum():.2%} fewer, more on "
            f"{(clicks > zinis).sum()}); CPU seconds {np.mean(seconds):.3f}, at most {max(seconds):.3f}",
            flush=True,
        )
        if level is Level.BEGINNER:
            right = clicks == [optimum(layout) for layout in layouts]
            print(f"  optimal on {right.sum()}, wrongly called exact on {(exact & ~right).sum()}", flush=True)


if __name__ == "__main__":
    main()
