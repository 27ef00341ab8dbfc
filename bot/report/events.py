"""The words for a session's events, which every front shares."""

from bot.board.rates import Rate
from bot.board.record import Result
from bot.live.events import BoardFound, Notice, PlayEnded, SessionEvent, Topic, TrialFinished, Waiting
from bot.live.locator import as_region, trouble_words
from bot.live.window_position import CLOSED
from bot.support.language import _, joined, sentences

_NOTICES = {
    Topic.HOW_TO_STOP: _("To stop: press Escape in any window, or move the mouse."),
    Topic.DIALOG_STUCK: _("The game's dialog {detail!r} will not close. Please close it; play goes on then."),
    Topic.NO_CHORDS: _(
        "This game does not chord, so each cell gets a click of its own, in the order that saves the most. "
        "To have chords tried again, delete {detail}"
    ),
    Topic.TOTAL_ASSUMED: _("No mine counter can be read, so the mine total is assumed to be {detail}."),
    Topic.TOTAL_UNKNOWN: _("No mine counter can be read, so playing without the mine total."),
    Topic.TOTAL_DROPPED: _("This board's mine total cannot be {detail}; going on without the total."),
    Topic.COUNTER_DROPPED: _("The mine counter gives {detail}, which cannot be trusted."),
    Topic.LOST_ON_SAFE_CELL: _(
        "That game was lost on a cell taken as safe: the board or its mine total was misread."
    ),
    Topic.FRAME_SAVED: _("A picture of how that game ended is saved as {detail}"),
    Topic.FRAME_NOT_SAVED: _("The picture of how that game ended could not be saved. {detail}"),
    Topic.WATCHING: _("Watching {detail} play. The mouse is yours."),
    Topic.HINTS_FORBIDDEN: _(
        "Ranking sites forbid hints, so submit none of these games. They are logged as hinted."
    ),
    Topic.LOG_BUSY: _(
        "Another program is holding the log. Finished games wait, and are written once it lets go."
    ),
    Topic.WINDOW_CLOSED: CLOSED,
    Topic.NO_RESTART: _("No way was found to restart this game."),
    Topic.RESTART_ASKED: _("Please start a new game yourself. sweepbot will remember where you click."),
    Topic.LEARNING_CUT_SHORT: _("{detail} Keeping what was learned until then."),
    Topic.DEMO_ON_XVFB: _("Playing in a real window on a private display (Xvfb)."),
    Topic.DEMO_IN_MEMORY: _(
        "Playing on a screen in memory: still from pixels to clicks, but with no window."
    ),
}
_TERMINAL_ADVICE = {
    **dict.fromkeys((Topic.HOW_TO_STOP, Topic.WATCHING), _("Ctrl+C here stops it.")),
    **dict.fromkeys(
        (Topic.TOTAL_ASSUMED, Topic.TOTAL_UNKNOWN, Topic.COUNTER_DROPPED), _("--mines gives the total.")
    ),
    Topic.NO_RESTART: _("Give --restart-at X,Y or --restart-key, to learn from more games and to play."),
}


def sentence(event: SessionEvent, terminal: bool = True) -> str | None:
    """None for a position, a guess or a game, which each front shows in its own way.

    Only a `terminal` is told of commands and their options.
    """
    match event:
        case Notice(Topic.STOPPED | Topic.PICTURE | Topic.RECORDS, error):
            return str(error)
        case Notice(Topic.NO_DEMO_WINDOW, error):  # only the cause; its advice is for `play`
            cause, stop, _advice = str(error).partition("。" if "。" in str(error) else ". ")
            return cause + stop.strip()
        case Notice(topic, detail):
            return sentences(
                _NOTICES[topic].format(detail=detail), _TERMINAL_ADVICE.get(topic) if terminal else None
            )
        case Waiting(trouble, seconds):
            waiting = _("Waiting up to {seconds:g} s; the mouse is yours meanwhile.").format(seconds=seconds)
            return sentences(trouble_words(trouble, terminal), waiting)
        case BoardFound(again=False):
            return _board_sentence(event, terminal)
        case TrialFinished(number, ()):
            return _("Game {number}. No numbers are known yet.").format(number=number)
        case TrialFinished(number, known):
            return _("Game {number}. Numbers known: {known}.").format(
                number=number, known=joined(map(str, known))
            )
        case PlayEnded():
            return _summary(event)
    return None


def _board_sentence(board: BoardFound, terminal: bool) -> str:
    if not board.chosen:
        text = _("Leaving alone the {size} {skin} board in {title!r}.")
        advice = _("To choose it instead, give --region={region}")
    else:
        text = (
            _("Found the {size} {skin} board in {title!r}.")
            if board.skin
            else _("Learning from the {size} board.")
        )
        advice = _("Its place is --region={region}")
    return sentences(
        text.format(size=board.size, skin=board.skin, title=board.title.strip()),
        advice.format(region=as_region(board.box)) if terminal else None,
    )


def _summary(run: PlayEnded) -> str:
    won, lost, aborted = (run.results[result] for result in Result)
    counts = _("Summary: {won} won, {lost} lost, {aborted} aborted in {seconds:.1f} s.").format(
        won=won, lost=lost, aborted=aborted, seconds=run.seconds
    )
    if not won + lost:
        return counts
    rates = _("Win rate {rate}; {guesses:.2f} guesses a game.")
    return sentences(counts, rates.format(rate=Rate(won, won + lost), guesses=run.guesses / (won + lost)))
