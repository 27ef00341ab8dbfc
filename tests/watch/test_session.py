"""A whole watch of the built-in game in memory, run as a window would run it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.board.position import cells_of
from bot.board.total import MineTotal, TotalSource
from bot.desktop.base import Button
from bot.live.events import GameFinished, PositionSeen
from bot.live.stop import Stopped
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup
from bot.support.geometry import CellMap
from bot.watch.session import WatchSession, WatchSettings
from tests.live.machines import OwnMines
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


def test_a_classic_game_with_mines_of_its_own_is_seen_to_be_lost():
    machine, events = OwnMines(Setup(width=9, height=9, mines=20)), []
    cells = CellMap.filling(machine.controls.painter.grid.moved(machine.box.x, machine.box.y), 9, 9)
    session = WatchSession(WatchSettings("Ada", games=1), events.append)

    def click_once_seen(cell):
        rows = machine.controls.game.position.rows
        shown = (each.position for each in reversed(events) if isinstance(each, PositionSeen))
        if (last := next(shown, None)) and last.rows == rows:
            machine.click(cells.centre_of(cell), Button.PRIMARY)
            return True
        return False

    with ThreadPoolExecutor() as pool:
        running = pool.submit(session.run, machine, machine)
        try:
            wait_for(lambda: click_once_seen((4, 4)), "the board")
            wait_for(lambda: click_once_seen(cells_of(machine.controls.game.layout.mined)[0]), "the click")
            running.result(PATIENCE)
        finally:
            session.stop()
    [finished] = [event for event in events if isinstance(event, GameFinished)]
    assert (finished.game.record.result, finished.game.record.clicks) == ("lost", 2)
