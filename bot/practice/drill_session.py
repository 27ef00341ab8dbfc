"""Which drill comes next. The schedule is FSRS's, worked out anew from the answers alone."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import numpy as np
from fsrs import Card, Rating, Scheduler

from bot.practice.drill import TURNS, Drill, turned
from bot.practice.drill_history import DrillAnswer, add_answer, read_answers
from bot.practice.drill_sources import generated_drill, own_drills
from bot.support.errors import SweepbotError

QUICK_SECONDS, SLOW_SECONDS = 3, 15
_NO_SAFE_CELL_SHARE = 0.25  # of the new drills, or that answer would never be the right one
_SOON = [timedelta(minutes=1)]
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)


class DrillSession:
    """Drills that are due come first, then new ones of her own, then generated ones."""

    def __init__(
        self, player: str | None = None, seed: int | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self._player, self._rng, self._clock = player, np.random.default_rng(seed), clock
        self._cards: dict[str, tuple[Drill, Card]] = {}
        self._own = own_drills(player)
        self._asked = 0
        for answer in read_answers(player):
            with suppress(SweepbotError):  # rows that are no position
                self._schedule(answer.drill(), answer)

    @property
    def due(self) -> list[Drill]:
        """The longest overdue first."""
        waiting = sorted(self._cards.values(), key=lambda each: each[1].due)
        return [drill for drill, card in waiting if card.due.timestamp() <= self._clock()]

    def next_drill(self) -> Drill:
        """Never the same way round as when she last saw it, unless it is symmetrical."""
        drill = self._next_due() or self._next_new()
        self._asked += 1
        views = [turned(drill.position, turn) for turn in range(TURNS)]
        views = [view for view in views if view != drill.position] or views
        return Drill(views[self._rng.integers(len(views))], drill.origin)

    def record(self, drill: Drill, right: bool, seconds: float) -> None:
        answer = DrillAnswer.to(drill, self._clock(), self._player, right, seconds)
        self._schedule(drill, answer)
        add_answer(answer)

    def _next_due(self) -> Drill | None:
        for drill in self.due:
            with suppress(SweepbotError):  # numbers that no layout fits
                if drill.analysis.exact:
                    return drill
            del self._cards[drill.key]
        return None

    def _next_new(self) -> Drill:
        if self._asked and self._rng.random() < _NO_SAFE_CELL_SHARE:
            return generated_drill(self._rng, has_safe_cell=False)
        own = next((drill for drill in self._own if drill.key not in self._cards), None)
        return own or generated_drill(self._rng, has_safe_cell=True)

    def _schedule(self, drill: Drill, answer: DrillAnswer) -> None:
        when = datetime.fromtimestamp(answer.time, UTC)
        card = self._cards[drill.key][1] if drill.key in self._cards else Card(card_id=1, due=when)
        self._cards[drill.key] = drill, _SCHEDULER.review_card(card, _rating(answer), when)[0]


def _rating(answer: DrillAnswer) -> Rating:
    if not answer.right:
        return Rating.Again
    if answer.seconds > SLOW_SECONDS:
        return Rating.Hard
    return Rating.Easy if answer.seconds < QUICK_SECONDS else Rating.Good
