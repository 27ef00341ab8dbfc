"""What the pages do at the screen, each on a job's thread: looking, playing, learning and watching."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import thread_time

from bot.app.context import Context
from bot.app.jobs import Job
from bot.app.overlay.hints import Overlay, open_overlay
from bot.board.position import Position
from bot.desktop.base import Desktop
from bot.desktop.capture import Screen
from bot.learn.session import LearnOptions, LearnSession
from bot.live.devices import Devices, real_devices, real_screen
from bot.live.events import BoardFound, PositionSeen, Reporter, SessionEvent, Waiting
from bot.live.found_board import FoundBoard
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.skin_store import save_skin
from bot.live.window_position import DisturbedError, window_around
from bot.play.options import PlayOptions
from bot.play.session import PlaySession
from bot.practice.demo import open_demo
from bot.support.errors import SweepbotError
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.reading import VisionError
from bot.vision.skins import check_name
from bot.watch.session import WatchSession, WatchSettings, tune_process

_PREVIEW_PAUSE = 0.2
_SEARCH_PAUSE = 1.0
_REST_PER_WORK = 10  # so that an idle window takes a tenth of a core at most


def preview(job: Job, listener: Reporter) -> None:
    """Keep telling what is in view, until cancelled. It never touches the mouse."""
    with real_screen() as (screen, desktop):
        searched = b""
        while True:
            began = thread_time()
            if (pixels := screen.grab(screen.bounds()).tobytes()) != searched:
                searched = pixels
                try:
                    board = _look(screen, desktop)
                except (VisionError, DisturbedError) as trouble:
                    job.tell(listener, Waiting(trouble, 0))
                else:
                    _follow(job, listener, board, screen, desktop)
                    searched = b""
                    continue
            job.pause(max(_SEARCH_PAUSE, _REST_PER_WORK * (thread_time() - began)))


def play(job: Job, context: Context, options: PlayOptions, listener: Reporter) -> None:
    context.solver.wait(job)
    with real_devices() as devices:
        board = _clear_the_view(job, context, devices.screen, devices.desktop)
        _play(job, context, devices, replace(options, region=board.grid if board else None), listener)


def play_built_in(job: Job, context: Context, options: PlayOptions, listener: Reporter) -> None:
    context.solver.wait(job)
    with open_demo(replace(options, until_won=options.games == 1), partial(job.tell, listener)) as (
        devices,
        options,
    ):
        job.ask(context.placement.keep_off, options.region)
        _play(job, context, devices, options, listener)


def learn(job: Job, context: Context, name: str, mines: int | None, listener: Reporter) -> str:
    check_name(name)
    context.solver.wait(job)
    with real_devices() as devices:
        session = LearnSession(
            name, LearnOptions(mines=mines), _reporter(job, context, devices.desktop, listener)
        )
        job.on_cancel(session.stop)
        save_skin(session.run(devices))
    return name


def watch(
    job: Job,
    context: Context,
    settings: WatchSettings,
    listener: Reporter,
    take_switch: Callable[[Callable[[bool], None]], None],
) -> None:
    """`take_switch` is given the function that turns the overlay on and off."""
    context.solver.wait(job)
    with real_screen() as (screen, desktop), open_overlay(screen) as overlay:
        _clear_the_view(job, context, screen, desktop)
        report = _reporter(job, context, desktop, listener)
        session = WatchSession(settings, overlay.beside(report))
        job.on_cancel(session.stop)
        job.tell(take_switch, partial(_switch, session, overlay))
        session.run(overlay.screen, desktop)


def whole_screen(job: Job, context: Context) -> Pixels:
    with real_screen() as (screen, _desktop), context.placement.out_of_sight(job):
        return screen.grab(screen.bounds())[:, :, :3]


def _switch(session: WatchSession, overlay: Overlay, on: bool) -> None:
    session.set_hints(on)
    if not on:
        overlay.clear()


def _play(job: Job, context: Context, devices: Devices, options: PlayOptions, listener: Reporter) -> None:
    session = PlaySession(options, _reporter(job, context, devices.desktop, listener))
    job.on_cancel(session.stop)
    session.run(devices)


def _reporter(job: Job, context: Context, desktop: Desktop, listener: Reporter) -> Reporter:
    def report(event: SessionEvent) -> None:
        if isinstance(event, BoardFound) and event.chosen:
            job.tell(context.placement.keep_off, _window_box(desktop, event.box))
        tune_process(event)
        job.tell(listener, event)

    return report


def _window_box(desktop: Desktop, grid: Box) -> Box:
    location = window_around(desktop, grid)
    return location.box if location else grid


def _clear_the_view(job: Job, context: Context, screen: Screen, desktop: Desktop) -> FoundBoard | None:
    """The game may lie behind our own window, so look there too, and then stay beside it."""
    with suppress(VisionError, DisturbedError):
        return _look(screen, desktop)
    with suppress(VisionError, DisturbedError), context.placement.out_of_sight(job):
        board = _look(screen, desktop)
        job.ask(context.placement.keep_off, board.location.box)
        return board
    return None


def _look(screen: Screen, desktop: Desktop) -> FoundBoard:
    try:
        return BoardLocator(screen, desktop, lambda _event: None, lambda _seconds: None, patience=-1).find()
    except BoardLostError as error:
        raise error.__cause__ or error from None


def _follow(job: Job, listener: Reporter, board: FoundBoard, screen: Screen, desktop: Desktop) -> None:
    """Until the board is no longer where it was."""
    job.tell(listener, board.event())
    shown: Position | None = None
    with suppress(SweepbotError):
        while reading := board.read(screen.grab(board.area), None):
            board.location.check_in_view(desktop, board.grid)
            if board.learner and 2 * len(reading.doubtful) > reading.position.tiles.size:
                return  # its page has shifted, or shows something else
            if reading.position is not shown:
                shown = reading.position
                job.tell(listener, PositionSeen(shown, board.cells))
            job.pause(_PREVIEW_PAUSE)
