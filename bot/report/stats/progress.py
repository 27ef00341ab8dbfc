"""What `stats` says of a player's progress: her personal bests, and where she loses time."""

from collections.abc import Iterator
from functools import cached_property

from rich.console import RenderableType

from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection
from bot.games.progress import BEST_FIGURES, Bests, Flagging, Wins, wins_of
from bot.games.time_lost import SlowSpot, TimeLost, example_of, time_lost_by_group
from bot.report.base import Fields
from bot.report.drawing.board_text import board_text, clue_labels
from bot.report.game.account_names import CAUSES, FIGURES, pause_text
from bot.report.game.summary import level_text
from bot.report.stats.tables import ReportTable, group_name
from bot.report.words import printable
from bot.support.language import _, joined, ngettext, sentences

GROUPS_TIMED = 3
_SPOTS_IN_A_LINE = 3
_EXAMPLE_REACH = 4  # cells from the click
FLAGGING = {Flagging.FLAGS: _("flags"), Flagging.NO_FLAGS: _("no flags")}
# By key of `Wins.figures`: its name and its format.
TREND_FIGURES = {"seconds": (_("Seconds"), ".2f")} | {
    field: (name, style) for field, (name, style, _meaning) in FIGURES.items() if field != "estimated_seconds"
}


class Progress:
    """The log must stay open while it is used."""

    def __init__(self, log: GameLog, selection: Selection) -> None:
        self._log, self._selection = log, selection

    @cached_property
    def wins(self) -> list[Wins]:
        return wins_of(self._log, self._selection)

    @cached_property
    def time_lost(self) -> dict[tuple[str, str], TimeLost]:
        return time_lost_by_group(self._log, self._selection, GROUPS_TIMED)

    def fields(self) -> Fields:
        return {
            "bests": [_bests_fields(wins, bests) for wins in self.wins for bests in wins.bests()],
            "time_lost": [
                {"level": level, "player": player, "games": lost.games, "easy_seconds": lost.easy_seconds}
                | {"causes": list(map(_spot_fields, lost.spots))}
                for (level, player), lost in self.time_lost.items()
            ],
        }

    def lines(self) -> Iterator[str]:
        """For the first screen."""
        for group, lost in self.time_lost.items():
            costs = [
                _("{cause} {seconds:.2f} s").format(cause=CAUSES[spot.cause], seconds=spot.seconds_a_game)
                for spot in lost.spots[:_SPOTS_IN_A_LINE]
            ]
            if costs:
                text = _("Time lost a game ({group}): {costs}.")
                yield text.format(group=timed_name(group), costs=joined(costs))

    def tables(self) -> Iterator[ReportTable]:
        if rows := [best_row(wins, bests) for wins in self.wins for bests in wins.bests()]:
            yield ReportTable(_("Personal bests"), best_headings(), rows)
        for group, lost in self.time_lost.items():
            if lost.spots:
                headings = _("Cause"), _("Lost a game, s"), _("Times a game"), _("Each, s"), _("Example")
                title = _("{kind}: {detail}").format(kind=_("Time lost"), detail=timed_name(group))
                yield ReportTable(title, [*headings], list(map(_spot_row, lost.spots)), pace_text(lost))

    def examples(self) -> Iterator[RenderableType]:
        """For the level and person with the most games: the place where each pattern cost most."""
        spots = next((lost.spots for lost in self.time_lost.values()), [])
        if spots := [spot for spot in spots if spot.example.numbers]:
            yield "\n" + _("Examples from these games. [ ] the click, 1' a number of the pattern.")
        for spot in spots:
            position, cell = example_of(self._log, spot)
            yield "\n" + _("{kind}: {detail}").format(
                kind=_example_name(spot), detail=pause_text(spot.example)
            )
            yield board_text(position, clue_labels(position, spot.example.numbers), cell, _EXAMPLE_REACH)


def best_headings() -> list[str]:
    return [_("Level, player"), _("Flagging"), _("Won"), *(TREND_FIGURES[name][0] for name in BEST_FIGURES)]


def best_row(wins: Wins, bests: Bests) -> list[str]:
    figures = (
        format(bests.figures[name].value, TREND_FIGURES[name][1]) if name in bests.figures else "-"
        for name in BEST_FIGURES
    )
    return [group_name(wins), FLAGGING[bests.flagging], str(bests.wins), *figures]


def timed_name(group: tuple[str, str]) -> str:
    return f"{level_text(group[0])}, {printable(group[1])}"


def pace_text(lost: TimeLost) -> str:
    games = ngettext("From the latest game.", "From the latest {count} games.", lost.games)
    pace = _("An easy cell takes {seconds:.2f} s, without the mouse's travel. Only what is slower counts.")
    return sentences(
        games.format(count=lost.games),
        None if lost.easy_seconds is None else pace.format(seconds=lost.easy_seconds),
    )


def _spot_row(spot: SlowSpot) -> list[str]:
    figures = (f"{each:.2f}" for each in (spot.seconds_a_game, spot.times_a_game, spot.seconds_each))
    return [CAUSES[spot.cause], *figures, _example_name(spot)]


def _example_name(spot: SlowSpot) -> str:
    return _("game {id}, move {number}").format(id=spot.example_game, number=spot.example.move + 1)


def _spot_fields(spot: SlowSpot) -> Fields:
    example = {"id": spot.example_game, "move": spot.example.move, "numbers": spot.example.numbers}
    names = "cause", "seconds_a_game", "times_a_game", "seconds_each"
    return {name: getattr(spot, name) for name in names} | {"example": example}


def _bests_fields(wins: Wins, bests: Bests) -> Fields:
    fields: Fields = {name: getattr(wins, name) for name in ("level", "player", "mode", "hinted", "style")}
    fields |= {"no_flags": bests.flagging is Flagging.NO_FLAGS, "wins": bests.wins}
    for name in BEST_FIGURES:
        best = bests.figures.get(name)
        fields[name.replace("bbbv", "3bv")] = best and {"value": best.value, "id": best.game}
    return fields
