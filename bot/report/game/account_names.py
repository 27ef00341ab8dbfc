"""The names of what a game's seconds and clicks go to, and of the figures that players use."""

from bot.board.patterns import Pattern
from bot.games.click_uses import ClickUse
from bot.games.pauses import Cause, Delay, Pause
from bot.report.game.summary import PATTERNS
from bot.support.language import _

CAUSES: dict[Cause, str] = {
    **{pattern: PATTERNS[pattern] for pattern in Pattern},
    Pattern.SINGLE: _("easy cells"),
    Delay.GUESS: _("guessing"),
    Delay.MOUSE: _("moving the mouse"),
    Delay.OTHER: _("the rest"),
}
CLICK_USES = {
    ClickUse.OPEN: _("cells opened"),
    ClickUse.CHORD: _("chords"),
    ClickUse.FLAG: _("flags for chords"),
    ClickUse.WASTED_FLAG: _("wasted flags"),
    ClickUse.EMPTY_CHORD: _("empty chords"),
    ClickUse.FREE_CELL: _("free with an opening"),
    ClickUse.NO_EFFECT: _("no effect"),
    ClickUse.FATAL: _("the fatal click"),
}
# By field of `Figures`: its name, its format and its meaning.
FIGURES = {
    "bbbv_per_second": ("3BV/s", ".2f", _("3BV solved a second")),
    "ioe": ("IOE", ".3f", _("3BV solved a click")),
    "correctness": (_("Correctness"), ".3f", _("The share of clicks that had an effect")),
    "throughput": (_("Throughput"), ".3f", _("3BV solved for each click that had an effect")),
    "rqp": ("RQP", ".2f", _("Seconds squared, over 3BV solved. Lower is better")),
    "qg": ("QG", ".3f", _("Seconds to the power of 1.7, over 3BV solved. Lower is better")),
    "stnb": ("STNB", ".1f", _("A score that compares levels. Higher is better")),
    "path": (_("Path"), ",.0f", _("The pointer's way, in pixels of 16-pixel cells")),
    "estimated_seconds": (_("Estimated time"), ".2f", _("Seconds for the whole board at this pace")),
}


def pause_text(pause: Pause) -> str:
    if pause.cause is Pattern.SINGLE:
        text = _("One number shows it, but it took {seconds:.2f} s, {lost:.2f} s over the usual pace.")
    else:
        text = _("It took {seconds:.2f} s, {lost:.2f} s over the pace on easy cells. The cause: {cause}.")
    return text.format(seconds=pause.whole_seconds, lost=pause.lost, cause=CAUSES[pause.cause])
