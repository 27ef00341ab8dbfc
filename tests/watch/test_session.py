"""A whole watch of the built-in game in memory, run as a window would run it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.board.total import MineTotal, TotalSource
from bot.desktop.base import Button
from bot.live.events import GameFinished, PositionSeen
from bot.live.stop import Stopped
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup
from bot.support.geometry import CellMap
from bot.watch.session import WatchSession, WatchSettings
from tests.windows import PATIENCE, wait_for


def test_it_reports_the_position_with_its_box_and_stops_on_a_call():
    machine, events = MemoryMachine(Setup(width=9, height=9, mines=20)), []
    grid = machine.controls.painter.grid.moved(machine.box.x, machine.box.y)
    cells = CellMap.filling(grid, *machine.controls.game.tiles.shape)
    counted = MineTotal(20, TotalSource.COUNTER)
    session = WatchSession(WatchSettings("Ada"), events.append)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(session.run, machine, machine)
        try:
            wait_for(
                lambda: PositionSeen(machine.controls.game.position.with_mines(counted), cells) in events,
                "it",
            )
            machine.click(grid.centre, Button.PRIMARY)
            wait_for(
                lambda: PositionSeen(machine.controls.game.position.with_mines(counted), cells) in events,
                "the click",
            )
        finally:
            session.stop()
        with pytest.raises(Stopped):
            running.result(PATIENCE)
    [finished] = [event for event in events if isinstance(event, GameFinished)]
    assert (finished.log_id, finished.game.record.result, finished.game.record.clicks) == (1, "aborted", 1)
