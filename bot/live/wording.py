"""The words for a session's events, which every front shares."""

from bot.board.rates import Rate
from bot.board.record import Result
from bot.language import _
from bot.live.events import BoardFound, Notice, PlayEnded, SessionEvent, Topic, TrialFinished, Waiting
from bot.live.locator import board_words, trouble_words
from bot.live.window_position import CLOSED

_NOTICES = {
    Topic.HOW_TO_STOP: "To stop: press Escape in any window, move the mouse, or press Ctrl+C here.",
    Topic.STOPPED: "{}",
    Topic.ARBITER: "This is Minesweeper Arbiter: the bot's games will enter this copy's records and replays. "
    "Give the bot a copy of its own, since ranking sites take bots as cheating.",
    Topic.DIALOG_STUCK: "The game's dialog {!r} will not close. Please close it; play goes on then.",
    Topic.TOTAL_ASSUMED: "No mine counter can be read, so assuming {} mines. --mines overrides it.",
    Topic.TOTAL_UNKNOWN: "No mine counter can be read, so playing without the total. --mines gives it.",
    Topic.TOTAL_DROPPED: "This board does not have {} mines; going on without the total.",
    Topic.COUNTER_DROPPED: "The mine counter gives {}, which cannot be trusted. --mines gives the total.",
    Topic.LOST_ON_SAFE_CELL: "That game was lost on a cell taken as safe: "
    "the board or its mine total was misread.",
    Topic.FRAME_SAVED: "That game's last frame is saved as {}",
    Topic.FRAME_NOT_SAVED: "That game's last frame could not be saved. {}",
    Topic.WATCHING: _("Watching {} play. The mouse is yours."),
    Topic.HINTS_FORBIDDEN: _(
        "Ranking sites forbid hints, so submit none of these games. They are logged as hinted."
    ),
    Topic.LOG_BUSY: _(
        "Another program is holding the log. Finished games wait, and are written once it lets go."
    ),
    Topic.WINDOW_CLOSED: CLOSED,
    Topic.NO_RESTART: "The game will not restart. Give --restart-key to learn from more games, and to play.",
    Topic.LEARNING_CUT_SHORT: "{} Keeping what was learned until then.",
    Topic.DEMO_ON_XVFB: "Playing in a real window on a private display (Xvfb).",
    Topic.DEMO_IN_MEMORY: "Playing on a screen in memory: still from pixels to clicks, but with no window.",
}


def sentence(event: SessionEvent) -> str | None:
    """None for a position, a guess or a game, which each front shows in its own way."""
    match event:
        case Notice(Topic.NO_DEMO_WINDOW, error):  # only the cause; its advice is for `play`
            return f"{str(error).partition('. ')[0].rstrip('.')}."
        case Notice(topic, detail):
            return _NOTICES[topic].format(detail)
        case Waiting(trouble, seconds):
            return f"{trouble_words(trouble)} Waiting up to {seconds:g} s; the mouse is yours meanwhile."
        case BoardFound(chosen=False):
            return f"Leaving alone {board_words(event)}. To choose it instead, give that --region."
        case BoardFound():
            return f"Found {board_words(event)}." if event.skin else f"Learning from {board_words(event)}."
        case TrialFinished(number, known):
            return f"Game {number}. Numbers known: {', '.join(map(str, known)) or 'none yet'}."
        case PlayEnded(results, guesses, seconds):
            won, lost, aborted = (results[result] for result in Result)
            text = f"Summary: {won} won, {lost} lost, {aborted} aborted in {seconds:.1f} s."
            if won + lost:
                text += f" Win rate {Rate(won, won + lost)}; {guesses / (won + lost):.2f} guesses a game."
            return text
    return None
