"""Getting a board that can be played: the one that is there, or a new one by the face or the restart key."""

from time import perf_counter

from bot.board.rules import Status
from bot.desktop.keys import Keystroke, parse_keystroke
from bot.live.frames import Expectation, UnreadableError
from bot.live.pace import NoEffectError, Pace
from bot.live.window_position import DisturbedError
from bot.play.board_session import BoardSession
from bot.play.options import Options
from bot.vision.reading import Reading

_USUAL_KEY = "f2"


def playable_board(seat: BoardSession, options: Options, join: bool) -> Reading:
    """A reading of a new game, or with `join` of one that is under way."""
    wanted = (Status.READY, Status.PLAYING) if join else (Status.READY,)
    tries = Pace()  # apart from the cells' own: a game can be slow to deal and quick to answer
    pressed_at = None
    while True:
        try:
            seat.dialogs.dismiss()
            expected = Expectation(_is_new, tries.patience if pressed_at else 0, options.mines)
            reading = _look(seat, expected, may_be_unreadable=not join)
            if reading and reading.status in wanted:
                return reading
            if pressed_at:
                _note_failure(tries, perf_counter() - pressed_at, options)
            if not seat.dialogs.front():
                _press_restart(seat, options, by_key=reading is None, hold=tries.hold)
                pressed_at = perf_counter()
        except DisturbedError as trouble:
            seat.recover(trouble)
            pressed_at = None


def _is_new(reading: Reading) -> bool:
    """A counter that still says 0 belongs to the game before."""
    return reading.status is Status.READY and reading.counter != 0


def _look(seat: BoardSession, expected: Expectation, may_be_unreadable: bool) -> Reading | None:
    try:
        return seat.look(expected)
    except UnreadableError:
        if may_be_unreadable:  # some games paint their ending over the cells
            return None
        raise


def _press_restart(seat: BoardSession, options: Options, by_key: bool, hold: float) -> None:
    face = seat.target.face
    if face and not (by_key or options.restart_key):
        seat.click(face, hold=hold)
    else:
        seat.strike(_restart_key(seat, options))


def _restart_key(seat: BoardSession, options: Options) -> Keystroke:
    return options.restart_key or parse_keystroke(seat.target.reader.skin.restart_key or _USUAL_KEY)


def _note_failure(tries: Pace, seconds: float, options: Options) -> None:
    try:
        tries.note(sent=1, lost=1, seconds=seconds)
    except NoEffectError as error:
        advice = (
            "Check that key" if options.restart_key else "Name its key with --restart-key, such as ctrl+n"
        )
        raise NoEffectError(
            f"The game will not restart. {advice}, and that the game is not frozen."
        ) from error
