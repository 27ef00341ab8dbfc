"""The moves that would come next. It opens no actuator, so it cannot click."""

from time import sleep

from bot.board.rules import Status, Style
from bot.live.devices import real_screen
from bot.live.events import Reporter
from bot.live.found_board import FoundBoard
from bot.live.game_window import GameWindow
from bot.live.locator import BoardLocator
from bot.live.trusted_reader import Expectation
from bot.play.chords import Chords
from bot.play.options import PlayOptions
from bot.play.plan import Click, plan, thrifty_clicks
from bot.vision.reading import Reading


def next_moves(options: PlayOptions, report: Reporter) -> tuple[FoundBoard, Reading, list[Click]]:
    with real_screen() as (screen, desktop):
        locator = BoardLocator(screen, desktop, report, sleep, options.wait)
        board = locator.find(options.region)
        reading = GameWindow(locator, board).reader.settle(Expectation(mines=options.mines))
    if reading.status in (Status.WON, Status.LOST):
        return board, reading, []
    position, rule = reading.position, options.rule or board.rule
    clicks = []
    if options.style is Style.EFFICIENT:
        clicks = thrifty_clicks(position, options.style, options.strength, Chords(board, report).possible)
    return board, reading, clicks or plan(position, rule, options.strength, options.flags)
