"""The article's experiment from its description alone, with sets and brute force."""

from itertools import combinations

from bot.board.game import Game
from bot.board.position import cells_of
from bot.board.rules import neighbours
from tests.solver import obvious


def verdict(position, deduction):
    if deduction == "complete":
        return obvious.by_brute_force(position)
    stronger = {"single": [], "subtraction": [obvious.by_subtraction]}[deduction]
    return obvious.until_stuck(obvious.equations(position), obvious.by_single_clues, *stronger)


def played(layout, clicks, deduction="complete", use_total=False):
    """The game once deduction is stuck, and the proven mines."""
    game, found = Game(layout), {}
    while clicks:
        for cell in clicks:
            game.open(cell)
        found = verdict(game.position if use_total else game.position.with_mines(None), deduction)
        clicks = [cell for cell, is_mine in found.items() if not is_mine]
    return game, set(found)


def closed(game):
    return cells_of(~game.position.opened & ~game.layout.mined)


def start(layout):
    def revealed(cell):
        game = Game(layout)
        game.open(cell)
        return game.position.opened.sum()

    zeros = cells_of((layout.numbers == 0) & ~layout.mined)
    return max(zeros, key=revealed) if zeros else cells_of(~layout.mined)[0]


def guesses(layout, deduction, use_total):
    clicks = [start(layout)]
    while True:
        game, mines = played(layout, clicks, deduction, use_total)
        if game.over:
            return clicks[1:]
        known = mines | set(cells_of(game.position.opened))
        scores = {
            cell: len(known.intersection(neighbours(cell, *layout.mined.shape))) for cell in closed(game)
        }
        clicks.append(max(scores, key=scores.get))


def minimum(layout):
    first = start(layout)
    cells = closed(played(layout, [first])[0])
    sets = (chosen for size in range(len(cells) + 1) for chosen in combinations(cells, size))
    return next(len(chosen) for chosen in sets if played(layout, [first, *chosen])[0].over)
