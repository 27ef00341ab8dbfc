"""The player at the built-in game in memory, for tests that need no window."""

from unittest.mock import patch

import cv2
import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import cells_of
from bot.live import stop
from bot.live.devices import Devices
from bot.live.events import GameFinished
from bot.play.options import PlayOptions
from bot.play.session import PlaySession
from bot.practice.memory import MemoryMachine
from bot.practice.record import read_record
from bot.practice.setup import Setup
from bot.report.events import sentence

EASY = {"width": 16, "height": 16, "mines": 25}
BOMB = np.pad(np.full((30, 30, 3), (120, 230, 250), np.uint8), [(2, 0), (2, 0), (0, 0)])
cv2.circle(BOMB, (14, 19), 9, (110, 40, 20), cv2.FILLED, cv2.LINE_AA)
cv2.line(BOMB, (18, 13), (25, 5), (110, 40, 20), 3, cv2.LINE_AA)
cv2.circle(BOMB, (26, 4), 3, (0, 140, 255), cv2.FILLED, cv2.LINE_AA)


class Run:
    """`events` fills up as it plays, so that it can be read after an error too."""

    def __init__(self, folder, machine=MemoryMachine, **setup):
        self._path = folder / "record.jsonl"
        self.machine = machine(Setup(**EASY | setup, record=str(self._path)))
        self.controls = self.machine.controls
        self.events = []

    def deal(self, rows, opened=(), flagged=()):
        """A game that is already under way."""
        self.controls.game = Game(Layout.from_rows(rows))
        for cell in flagged:
            self.controls.game.toggle_flag(cell)
        for cell in opened:
            self.controls.game.open(cell)

    def play(self, **options):
        options = PlayOptions(**{"strength": "fast"} | options)
        self.session = PlaySession(options, self.events.append, self._path.with_name("log.sqlite"))
        with patch.object(stop, "_REST_SECONDS", 0):
            self.session.run(Devices(self.machine, self.machine, self.machine))
        return self

    def reported(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def records(self):
        return [event.game.record for event in self.reported(GameFinished)]

    @property
    def notices(self):
        return list(filter(None, map(sentence, self.events)))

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


class OwnMines(MemoryMachine):
    """The classic look, but for its mines."""

    def grab(self, box):
        pixels, painter = super().grab(box), self.controls.painter
        for cell in cells_of(self.controls.game.position.shown_mines):
            place = painter.cell_box(cell).moved(self.box.x - box.x, self.box.y - box.y)
            if min(place.x, place.y) >= 0 and place.right <= box.width and place.bottom <= box.height:
                pixels[place.slices][:, :, :3] = cv2.resize(BOMB, place[2:], interpolation=cv2.INTER_AREA)
        return pixels
