"""Getting a board that can be played: the one that is there, or a new one."""

from collections.abc import Iterator
from time import perf_counter

from bot.board.rules import Status
from bot.desktop.keys import parse_keystroke
from bot.live.pace import NoEffectError, Pace
from bot.live.restart import USUAL_KEYS, Way, restart
from bot.live.trusted_reader import Expectation, UnreadableError
from bot.live.window_position import COVERED, DisturbedError
from bot.play.board_session import BoardSession
from bot.play.options import Options
from bot.vision.reading import Reading


def playable_board(session: BoardSession, options: Options, join: bool) -> Reading:
    """A reading of a new game, or with `join` of one that is under way."""
    wanted = (Status.READY, Status.PLAYING) if join else (Status.READY,)
    tries = Pace()  # apart from the cells' own: a game can be slow to deal and quick to answer
    reading: Reading | None = None

    def is_ready(acted: bool) -> bool:
        nonlocal reading
        try:
            reading = session.read(Expectation(_is_new, tries.patience if acted else 0, options.mines))
        except UnreadableError:
            if join:
                raise
            reading = None  # some games paint their ending over the cells
        return reading is not None and reading.status in wanted

    def ways() -> Iterator[Way]:
        while not session.dialogs.front():
            board, pressed_at, session.face_hold = session.board, perf_counter(), tries.hold
            face = board.face if reading else None
            yield (
                options.restart_key or face or parse_keystroke(board.reader.skin.restart_key or USUAL_KEYS[0])
            )
            _note_failure(tries, perf_counter() - pressed_at, options)
        raise DisturbedError(COVERED)

    while True:
        try:
            if restart(session, ways(), is_ready) and reading:
                return reading
        except DisturbedError as trouble:
            session.recover(trouble)


def _is_new(reading: Reading) -> bool:
    """A counter that still says 0 belongs to the game before."""
    return reading.status is Status.READY and reading.counter != 0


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
