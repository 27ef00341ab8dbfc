"""`play --dry-run`: the moves that would come next. It opens no actuator, so it cannot click."""

from contextlib import closing
from time import sleep

from bot.board.record import Action
from bot.board.rules import Status
from bot.capture import MonitorScreen
from bot.cli.output import show, show_json
from bot.cli.playing import notify
from bot.desktop.system import open_desktop
from bot.live.frames import Expectation, Sight
from bot.live.known_games import ARBITER_WARNING, is_arbiter
from bot.live.locator import BoardLocator, FoundBoard
from bot.play.options import Options
from bot.play.plan import Click, plan
from bot.render.text import MINED, SAFE, WRONG_FLAG, board_text
from bot.vision.reading import Reading


def show_next_moves(options: Options, as_json: bool) -> None:
    with open_desktop() as desktop, closing(MonitorScreen()) as screen:
        target = BoardLocator(screen, desktop, notify, sleep, options.wait).find(options.region)
        reading = Sight(screen, desktop, target, sleep).settle(Expectation(mines=options.mines))
    if is_arbiter(target.place.window):
        notify(ARBITER_WARNING)
    rule = options.rule or target.rule
    over = reading.status in (Status.WON, Status.LOST)
    clicks = [] if over else plan(reading.position, rule, options.strength, options.flags)
    if as_json:
        moves = [click._asdict() | {"point": target.cell_centre(click.cell)} for click in clicks]
        position = reading.position
        size = {"width": position.width, "height": position.height, "mines": position.mines}
        show_json({"dry_run": True, "status": reading.status, **size, "rows": position.rows, "moves": moves})
    else:
        _print(reading, clicks, target)


def _print(reading: Reading, clicks: list[Click], target: FoundBoard) -> None:
    position = reading.position
    proven = [click for click in clicks if not click.guess and reading.status is not Status.READY]
    labels = {click.cell: SAFE if click.action is Action.OPEN else MINED for click in proven}
    labels |= {cell: WRONG_FLAG for cell in labels if position.flagged[cell]}
    show(board_text(position, labels, clicks[0].cell if clicks else None))
    for click in clicks:
        verb = "lift the flag on" if position.flagged[click.cell] else click.action
        x, y = target.cell_centre(click.cell)
        show(f"Would {verb} {click.cell} at {x},{y}{', as a guess' if click.guess else ''}.")
    if not clicks:
        show(f"This game is {reading.status}. Would start a new one.")
    notify("A dry run: nothing was clicked.")
