"""Recorded games for tests, played on a known layout without any screen."""

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.record import GameRecord, Move, Result
from bot.board.rules import Level, Rule
from scripts.log_check.person import Habits, play
from scripts.log_check.referee import apply

HABITS = Habits()
COIN_TOSS = ["*.", "..", ".."]  # a click at the bottom leaves a dead pair at the top


def scripted_game(seed, level=Level.BEGINNER, habits=HABITS):
    """A layout and a scripted person's moves on it."""
    rng = np.random.default_rng(seed)
    first = Move((int(rng.integers(9)), int(rng.integers(9))))
    game = Game(Layout.deal(level.spec, Rule.SAFE, first.cell, rng))
    apply(game, first)
    return game.layout, [first, *play(game, habits, rng)]


def recorded(layout, moves, join_at=0, **fields):
    """The record of these moves, half a second apart. Rows of text do for a layout, and cells for moves."""
    game = Game(layout if isinstance(layout, Layout) else Layout.from_rows(layout))
    moves = [move if isinstance(move, Move) else Move(move) for move in moves]
    positions = [game.position]
    for move in moves:
        apply(game, move)
        positions.append(game.position)
    seen = [move._replace(seconds=index / 2) for index, move in enumerate(moves[join_at:])]
    facts = {"result": Result(game.status)} if game.over else {"reason": "given up"}
    return GameRecord(
        start=positions[join_at], final=positions[-1], moves=seen, seconds=seen[-1].seconds, **facts | fields
    )
