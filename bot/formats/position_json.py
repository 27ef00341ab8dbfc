"""A position among JSON fields, as `read --json` and `analyze --json` print it."""

import msgspec

from bot.board.position import Position
from bot.board.rules import Cell
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _


class _PositionFields(msgspec.Struct):
    rows: list[str]
    mines: int | None = None
    mines_source: str | None = None
    doubtful: list[Cell] = []
    open_sides: list[str] = []


def position_fields(position: Position) -> dict[str, object]:
    trust = position.total.source, sorted(position.doubtful), list[str](position.open_sides)
    return msgspec.structs.asdict(_PositionFields(position.rows, position.mines, *trust))


def read(text: str) -> SharedBoard | None:
    if not (text.lstrip().startswith("{") and '"rows"' in text):
        return None
    try:
        fields = msgspec.json.decode(text, type=_PositionFields)
    except (msgspec.MsgspecError, RecursionError) as error:
        problem = _("This JSON holds no position ({cause}). Give one line that `read --json` printed.")
        raise BadInputError(problem.format(cause=error)) from error
    return SharedBoard.showing(Position.from_rows(*msgspec.structs.astuple(fields)))
