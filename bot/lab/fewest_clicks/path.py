"""The presses of the best way known to clear a board."""

from typing import NamedTuple

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Tile
from bot.board.record import Action
from bot.board.rules import Cell
from bot.lab.fewest_clicks.annealing import good_chords
from bot.lab.fewest_clicks.choices import ChordChoices, chord_choices
from bot.lab.fewest_clicks.exact import best_chords


class BestPath(NamedTuple):
    presses: list[tuple[Action, Cell]]
    exact: bool  # proven to be the fewest


def best_path(layout: Layout) -> BestPath:
    """The same board always gives the same path."""
    choices = chord_choices(layout)
    proven = best_chords(choices)
    chords = good_chords(choices) if proven is None else proven
    return BestPath(presses_for(layout, choices, chords), proven is not None)


def presses_for(layout: Layout, choices: ChordChoices, chords: set[Cell]) -> list[tuple[Action, Cell]]:
    """One chain after another, from an opening if it has one, and then the lone cells that are left."""
    game, presses, due = Game(layout), [], set(chords)
    borders: list[list[Cell]] = [[] for _ in choices.openings]
    for cell in sorted(chords):
        for opening in choices.chords[cell].openings:
            borders[opening].append(cell)
    starts = [*zip(choices.openings, borders, strict=True)]
    starts += [(cell, [cell]) for cell in (*sorted(chords), *choices.lone)]
    for start, opened in starts:
        if game.tiles[start] != Tile.COVERED:
            continue
        presses.append((Action.OPEN, start))
        game.open(start)
        waiting = list(opened)
        while waiting and not game.over:
            if (cell := waiting.pop()) not in due:
                continue
            due.remove(cell)
            chord = choices.chords[cell]
            for mine in sorted(chord.mines):
                if game.tiles[mine] == Tile.COVERED:
                    presses.append((Action.FLAG, mine))
                    game.toggle_flag(mine)
            presses.append((Action.CHORD, cell))
            game.chord(cell)
            for opening in sorted(chord.openings):
                waiting += borders[opening]
                borders[opening] = []
            waiting += sorted(chord.links)
    return presses
