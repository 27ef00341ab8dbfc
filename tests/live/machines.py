"""The player at the built-in game in memory, for tests that need no window."""

from unittest.mock import patch

from bot.board.game import Game
from bot.board.layout import Layout
from bot.live import stop
from bot.live.devices import Devices
from bot.play.board_session import BoardSession
from bot.play.options import Options
from bot.play.session import play_games
from bot.practice.memory import MemoryMachine
from bot.practice.record import read_record
from bot.practice.setup import Setup

EASY = {"width": 16, "height": 16, "mines": 25}


class Run:
    """`records` and `notices` fill up as it plays, so that they can be read after an error too."""

    def __init__(self, folder, machine=MemoryMachine, **setup):
        self._path = folder / "record.jsonl"
        self.machine = machine(Setup(**EASY | setup, record=str(self._path)))
        self.table = self.machine.table
        self.records, self.notices = [], []

    def deal(self, rows, opened=(), flagged=()):
        """A game that is already under way."""
        self.table.game = Game(Layout.from_rows(rows))
        for cell in flagged:
            self.table.game.toggle_flag(cell)
        for cell in opened:
            self.table.game.open(cell)

    def play(self, **options):
        options = Options(**{"strength": "fast"} | options)
        rig = Devices(self.machine, self.machine, self.machine)
        with patch.object(stop, "_REST_SECONDS", 0):
            seat = BoardSession(rig, stop.StopGuard(self.machine), options, self.notices.append)
            play_games(seat, options, self.records.append)
        return self

    @property
    def truth(self):
        return read_record(self._path)

    @property
    def results(self):
        return [record.result for record in self.records]

    def assert_true_and_clean(self):
        assert self.results == [game.status for game in self.truth.games]
        assert self.truth.strays == []
        assert not any("taken as safe" in notice for notice in self.notices)
