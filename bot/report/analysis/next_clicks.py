"""The efficient style's next clicks in words, with what they save."""

from collections.abc import Iterator, Sequence

from bot.board.record import Action
from bot.report.words import cells_text
from bot.solver.next_clicks import ClickStep
from bot.support.language import _, ngettext, sentences


def clicks_lines(steps: Sequence[ClickStep]) -> Iterator[str]:
    if not steps:
        yield _("No cell is proven safe, so there are no clicks to save yet.")
        return
    yield _("The next clicks. To chord, press both buttons on a number whose mines are all flagged.")
    yield from (f"{number:>3}. {_step_text(step)}" for number, step in enumerate(steps, 1))
    yield _("Clicks: {clicks}, against {cells} for opening the same cells one by one.").format(
        clicks=sum(len(step.presses) for step in steps), cells=sum(len(step.opens) for step in steps)
    )
    if len(steps) > 1:
        yield _("The numbers that a step reveals may make another next step better.")


def _step_text(step: ClickStep) -> str:
    *flags, (action, cell) = step.presses
    if action is Action.OPEN:
        return (_("Take the wrong flag off {cell}, and open it.") if flags else _("Open {cell}.")).format(
            cell=cell
        )
    presses = _("Flag {flags}, then chord on {cell}.") if flags else _("Chord on {cell}.")
    return sentences(
        presses.format(flags=cells_text([flag for _action, flag in flags]), cell=cell),
        _("That opens {cells}.").format(cells=cells_text(step.opens)),
        _saving_text(step.saved, bool(flags)),
    )


def _saving_text(saved: int, plants_flags: bool) -> str | None:
    if saved > 0:
        return ngettext("It saves {count} click.", "It saves {count} clicks.", saved).format(count=saved)
    return _("It saves nothing yet, but later chords can use its flags.") if plants_flags else None
