"""A list of logged games: its columns, and the text of each cell."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.board.record import Mode
from bot.games.log.selection import local_time
from bot.report.game.summary import LOSSES, MODES, RESULTS, SOURCES, level_text
from bot.report.words import printable
from bot.support.language import _, joined, sentences


class GameColumn(NamedTuple):
    field: str  # one of `FIELD_NAMES`, by which games can be sorted
    heading: str
    write: Callable[[Any], str] = str
    is_figure: bool = True

    def text(self, game: Mapping[str, Any]) -> str:
        """`game` is one of `latest` or `games_by_id`."""
        value = game[self.field]
        text = "" if value is None else printable(self.write(value))
        if self.field == "result" and game["joined_midway"]:
            return _("{result} (joined)").format(result=text)
        if self.field == "started" and not game["dated"]:
            return _("{time} (the file's date)").format(time=text)
        if self.field == "source" and game["hinted"]:
            return _("{source}, with hints").format(source=text)
        return text


GAME_COLUMNS = (
    GameColumn("id", _("ID")),
    GameColumn("started", _("Started"), local_time, is_figure=False),
    GameColumn("player", _("Player"), is_figure=False),
    GameColumn("level", _("Level"), level_text, is_figure=False),
    GameColumn("result", _("Result"), RESULTS.__getitem__, is_figure=False),
    GameColumn("loss", _("Lost to"), LOSSES.__getitem__, is_figure=False),
    GameColumn("seconds", _("Seconds"), "{:.2f}".format),
    GameColumn("3bv", "3BV"),
    GameColumn("3bv_per_second", "3BV/s", "{:.2f}".format),
    GameColumn("clicks", _("Clicks")),
    GameColumn("guesses", _("Guesses")),
    GameColumn("needless_guesses", _("Needless")),
    GameColumn("early_guesses", _("Early")),
    GameColumn("source", _("Source"), SOURCES.__getitem__, is_figure=False),
    GameColumn("mode", _("Mode"), MODES.__getitem__, is_figure=False),
)


def game_line(game: Mapping[str, Any]) -> str:
    """A row in a few words."""
    cells = {column.field: column.text(game) for column in GAME_COLUMNS}
    if game["mode"] != Mode.STANDARD:
        cells["level"] = joined([cells["level"], cells["mode"]])
    counts = _("Guesses: {guesses}, needless: {needless_guesses}, early: {early_guesses}.")
    return sentences(
        _("game {id}, {level}, {result} in {seconds} s.").format(**cells),
        None if game["guesses"] is None else counts.format(**cells),
        game["loss"] and _("Lost to {loss}.").format(loss=cells["loss"]),
        None if game["dated"] else _("It has no date, and was given its file's."),
    )
