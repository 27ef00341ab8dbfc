"""How fast to click, and how long to wait for the effect: both learned from the desktop at hand."""

from bot.support.errors import SweepbotError
from bot.support.language import _

FIRST_BURST, LONGEST_BURST = 12, 17
_MOST_DEAD_CLICKS = 19  # that a frozen game gets: a burst, and the single tries that follow
_CLICKS_TO_GROW = 12  # that must show, with none lost, for a burst to grow by one

_FIRST_LATENCY = 0.2  # seconds; assumed until one is measured
_LATENCY_MEMORY, _SOONEST_GROWTH = 0.8, 1.05
_PATIENCE_FACTOR, _LEAST_PATIENCE, _MOST_PATIENCE = 2.0, 0.04, 2.5
_BACK_OFF = 2.5
_MOST_DEAD_TRIES, _MOST_DEAD_SECONDS = 8, 8.0

_SAMPLE_CLICKS = 24
_HEAVY_LOSS = 0.3
_FIRST_GAP, _LIGHT_LOSS_GAP, _HEAVY_LOSS_GAP = 0.002, 0.008, 0.04
_RECOVERY = 0.9
_DELIBERATE_HOLD = 0.04


class NoEffectError(SweepbotError):
    """The game does not answer."""


class Pace:
    """Full speed until clicks go missing; then slower, and quicker again while none does."""

    def __init__(self, clicks_a_second: float | None = None) -> None:
        self._least_gap = 1 / clicks_a_second if clicks_a_second else 0.0
        self._gap = 0.0
        self._latency = _FIRST_LATENCY
        self._setbacks = 0  # waits in a row that ended with a click lost
        self._shown = self._shown_in_a_row = self._dead_clicks = 0
        self.soonest = 0.0  # seconds before which a click seldom shows
        self.is_single = False  # for good, once the game has tripped over quick clicks
        self._dead_tries, self._dead_seconds = 0, 0.0
        self._sampled = self._sampled_lost = 0

    @property
    def gap(self) -> float:
        """Seconds before each click."""
        return max(self._gap, self._least_gap)

    @property
    def hold(self) -> float:
        """Seconds to keep the button down."""
        return _DELIBERATE_HOLD if self._is_stalled or self._gap > _LIGHT_LOSS_GAP else 0.0

    @property
    def burst(self) -> int:
        """How many clicks may be on their way at once."""
        if self.is_single or self._setbacks or self._least_gap or not self._shown:
            return 1
        return min(FIRST_BURST + self._shown_in_a_row // _CLICKS_TO_GROW, LONGEST_BURST)

    @property
    def patience(self) -> float:
        """Seconds of a still screen after which a click counts as lost."""
        if self._setbacks and not self._shown:
            return _MOST_PATIENCE  # a board that misses this click too is taken for a picture
        if self._dead_clicks > FIRST_BURST - 1 + self._dead_tries:
            return _MOST_DEAD_SECONDS / 2  # a long burst has left few tries
        usual = _LEAST_PATIENCE + _PATIENCE_FACTOR * self._latency
        return min(usual * _BACK_OFF**self._setbacks, _MOST_PATIENCE)

    def note(self, sent: int, lost: int, seconds: float) -> None:
        """Learn from clicks that showed or were given up after `seconds`. Raises once clicks are useless."""
        if not lost and not self._setbacks:  # after a setback, it may be the first try that shows
            self._latency = max(seconds, self._latency * _LATENCY_MEMORY)
            self.soonest = min(seconds, self.soonest * _SOONEST_GROWTH if self._shown else seconds)
        if lost < sent:
            self._dead_tries, self._dead_clicks, self._dead_seconds = 0, 0, 0.0
        self._shown_in_a_row = 0 if lost else self._shown_in_a_row + sent
        self._dead_clicks += lost
        self._shown += sent - lost
        self._setbacks = self._setbacks + 1 if lost else 0
        self._dead_tries += bool(lost)
        self._dead_seconds += seconds if lost else 0
        if (
            self._dead_tries >= _MOST_DEAD_TRIES
            or self._dead_seconds > _MOST_DEAD_SECONDS
            or self._dead_clicks >= _MOST_DEAD_CLICKS
        ):
            raise NoEffectError(
                _(
                    "Clicks have no effect: the game is frozen, or waits for an answer in another window. "
                    "Check that it answers your own clicks."
                )
            )
        self._sample(sent, lost)

    def note_late(self, clicks: int, seconds: float) -> None:
        """Clicks that were taken for lost have shown after all: the game is slow, and loses nothing."""
        self._latency = max(self._latency, seconds)
        self._sampled_lost = max(self._sampled_lost - clicks, 0)

    @property
    def _is_stalled(self) -> bool:
        return self._setbacks > (1 if self._shown else 0)

    def _sample(self, sent: int, lost: int) -> None:
        self._sampled += sent
        self._sampled_lost += lost
        if self._sampled < _SAMPLE_CLICKS:
            return
        share = self._sampled_lost / self._sampled
        ceiling = _HEAVY_LOSS_GAP if share > _HEAVY_LOSS else _LIGHT_LOSS_GAP
        if share and self._gap < ceiling:
            self._gap = min(max(2 * self._gap, _FIRST_GAP), ceiling)
        else:
            self._gap = self._gap * _RECOVERY if self._gap > _FIRST_GAP / 2 else 0.0
        self._sampled = self._sampled_lost = 0
