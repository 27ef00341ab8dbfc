"""A person's game in the app: it deals at her first click, keeps time, and records all that she does."""

import time
from collections.abc import Callable

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.playback import position_before
from bot.board.position import Position, Tile
from bot.board.record import Action, GameRecord, Mode, Move, Result, Source
from bot.board.rules import BoardSpec, Cell, Rule, Status
from bot.games.review.reviewed_game import ReviewedGame
from bot.lab.generator import generate
from bot.support.language import _


class RecordedGame:
    """
    >>> played = RecordedGame(BoardSpec(3, 3, 1), Mode.STANDARD)
    >>> played.deal(Layout.from_rows(["*..", "...", "..."]))
    >>> played.act((2, 2), Action.OPEN)
    >>> played.record("Ada").result.value, played.mines_left
    ('won', 0)
    """

    def __init__(self, spec: BoardSpec, mode: Mode, clock: Callable[[], float] = time.perf_counter) -> None:
        self.spec, self.mode, self._clock = spec, mode, clock
        self.game = Game(Layout(np.zeros((spec.height, spec.width))))  # it holds the flags until the deal
        self.is_dealt = self.hinted = False
        self._start = self.position
        self._moves, self._idle_clicks = list[Move](), list[Move]()
        self._began: float | None = None
        self._started = time.time()

    @classmethod
    def retry(cls, reviewed: ReviewedGame, move: int) -> "RecordedGame":
        """Just before this move of a game whose mines are known."""
        assert reviewed.layout
        played = cls(reviewed.layout.spec, Mode.KNOWN_BOARD)
        last = max(len(reviewed.record.moves) - 1, 0)  # after it, the game is over
        played.game = Game(reviewed.layout, position_before(reviewed.record, min(move, last)))
        played.is_dealt, played._start = True, played.position
        return played

    @property
    def position(self) -> Position:
        return Position(self.game.tiles, self.spec.mines)

    @property
    def mines_left(self) -> int:
        return self.spec.mines - int(self.position.flagged.sum())

    @property
    def is_running(self) -> bool:
        return self._began is not None and not self.game.over

    @property
    def seconds(self) -> float:
        if self._began is None:
            return 0.0
        return self._moves[-1].seconds if self.game.over else self._clock() - self._began

    def needs_deal(self, cell: Cell, action: Action) -> bool:
        return not self.is_dealt and action is Action.OPEN and self.game.tiles[cell] == Tile.COVERED

    def layout_for(self, first_click: Cell) -> Layout:
        """A board that needs no guess may take a while, so this changes nothing and suits any thread."""
        if self.mode is Mode.NO_GUESS:
            return generate(self.spec.width, self.spec.height, self.spec.mines, first_click).layout
        return Layout.deal(self.spec, Rule.SAFE, first_click, np.random.default_rng())

    def deal(self, layout: Layout) -> None:
        self.game, self.is_dealt = Game(layout, self.position), True

    def act(self, cell: Cell, action: Action) -> None:
        if self.game.over:
            return
        before, seconds = self.game.tiles.copy(), self.seconds
        {Action.OPEN: self.game.open, Action.FLAG: self.game.toggle_flag, Action.CHORD: self.game.chord}[
            action
        ](cell)
        if np.array_equal(before, self.game.tiles):
            if self.is_running:
                self._idle_clicks.append(Move(cell, action, seconds))
            return
        self._moves.append(Move(cell, action, seconds))
        if self._began is None and self.game.status is not Status.READY:
            self._began, self._started = self._clock(), time.time()

    def record(self, player: str) -> GameRecord:
        """A game that is not over counts as given up."""
        return GameRecord(
            start=self._start,
            final=self.position,
            moves=list(self._moves),
            result=Result(self.game.status) if self.game.over else Result.ABORTED,
            reason=None if self.game.over else _("The player gave the game up."),
            seconds=self._moves[-1].seconds,
            lost_clicks=len(self._idle_clicks),
            idle_clicks=list(self._idle_clicks),
            started=self._started,
            player=player,
            rule=Rule.OPENING if self.mode is Mode.NO_GUESS else Rule.SAFE,
            source=Source.APP,
            mode=self.mode,
            hinted=self.hinted,
        )
