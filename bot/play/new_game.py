"""Getting a board that can be played: the one that is there, or a new one."""

from collections.abc import Iterator
from time import perf_counter

from bot.board.rules import Status
from bot.desktop.keys import parse_keystroke
from bot.live.known_games import is_browser
from bot.live.pace import NoEffectError, Pace
from bot.live.restart import BROWSER_KEYS, USUAL_KEYS, Way, button_point
from bot.live.trusted_reader import Expectation, UnreadableError
from bot.live.window_position import COVERED, DisturbedError
from bot.play.options import PlayOptions
from bot.play.played_window import PlayedWindow
from bot.support.language import _
from bot.vision.reading import Reading
from bot.vision.skins import Offset


def playable_board(
    window: PlayedWindow, options: PlayOptions, join: bool, button: Offset | None = None
) -> Reading:
    """A reading of a new game, or with `join` of one under way. `button` is where the user restarts it."""
    wanted = (Status.READY, Status.PLAYING) if join else (Status.READY,)
    tries = Pace()  # apart from the cells' own: a game can be slow to deal and quick to answer
    reading: Reading | None = None
    pressed = False

    def is_ready(acted: bool) -> bool:
        nonlocal reading
        try:
            reading = window.read(Expectation(_is_new, tries.patience if acted else 0, options.mines))
        except UnreadableError:
            if join:
                raise
            reading = None  # some games paint their ending over the cells
        return reading is not None and reading.status in wanted

    def ways() -> Iterator[Way]:
        nonlocal pressed
        while not window.dialogs.front():
            pressed_at, window.button_hold = perf_counter(), tries.hold
            way, pressed = _way_to_restart(window, options, button, is_readable=reading is not None), True
            yield way
            _note_failure(tries, perf_counter() - pressed_at)
        raise DisturbedError(COVERED)

    if not join:
        window.await_pop_up()
    while True:
        try:
            if window.restart(ways(), is_ready) and reading:
                if pressed:
                    window.note_answer()
                return reading
        except DisturbedError as trouble:
            if not window.close_dialogs():
                window.recover(trouble)


def _way_to_restart(
    window: PlayedWindow, options: PlayOptions, button: Offset | None, is_readable: bool
) -> Way:
    board, skin = window.board, window.board.reader.skin
    if options.restart_key and window.takes_keys and not button:
        return options.restart_key
    if button := button or skin.restart_buttons.get(board.reader.lattice.size):
        return button_point(button, board.grid, board.reader.width)
    if board.face and (is_readable or window.reader.face_in_view()):
        return board.face
    key = skin.restart_key or USUAL_KEYS[0]
    is_foreign = is_browser(board.window) and key in BROWSER_KEYS and not skin.learned
    return parse_keystroke(USUAL_KEYS[0] if is_foreign else key)


def _is_new(reading: Reading) -> bool:
    """A counter that still says 0 belongs to the game before."""
    return reading.status is Status.READY and reading.counter != 0


def _note_failure(tries: Pace, seconds: float) -> None:
    try:
        tries.note(sent=1, lost=1, seconds=seconds)
    except NoEffectError as error:
        raise NoEffectError(
            _(
                "The game will not restart. Name its button for a new game with --restart-at X,Y, "
                "or its key with --restart-key, and check that the game is not frozen."
            )
        ) from error
