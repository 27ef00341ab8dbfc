"""Runs many seeded games on many cores, with a result that does not depend on how many.

The games are cut into numbered chunks. A chunk's random numbers follow from the seed and its
number alone, and the chunks' tallies are added in order of number. So it does not matter where a
chunk was played, when, or whether the run was interrupted in between.
"""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bot.lab.checkpoint import Checkpoint, Played
from bot.lab.fingerprint import fingerprint
from bot.lab.workers import on_cluster, on_cores
from bot.support.errors import BadInputError, SweepbotError
from bot.support.language import _

MAX_CHUNKS = 1_000_000  # days of work; each is remembered until the run ends
_NOTHING_SAVED = _("No progress is saved for these settings, so the run starts from the beginning.")
_STARTING_OVER = _("Starting again, though progress is saved. To use it, press Ctrl+C and add --resume.")
_OTHER_SOLVER = _("The saved progress is another solver's. It is kept, and the run starts afresh.")
_CHUNKS_REPLAYED = 6  # of a version 1 checkpoint, besides the last of each work

# Plays so many games and returns named sums. It must pickle: a module's function, or a partial of one.
Work = Callable[[np.random.Generator, int], Mapping[str, float]]


@dataclass(frozen=True)
class Plan:
    """What to play. Every work gets the same random numbers, so works can be compared on the same boards."""

    works: Mapping[str, Work]  # a name must hold every setting of its work: it identifies saved progress
    games: int  # for each work
    seed: int
    chunk_games: int  # a second's worth at most; changing it changes the boards

    @property
    def settings(self) -> dict[str, object]:
        sizes = {"games": self.games, "seed": self.seed, "chunk_games": self.chunk_games}
        return {"works": list(self.works), **sizes}


class Running(NamedTuple):
    """How to play it. None of this changes the result."""

    jobs: int | None = None  # processes on this machine; None for all cores
    scheduler: str | None = None  # the address of a Dask scheduler to use instead
    resume: bool = False


@dataclass
class WorkTotal:
    """What one work came to."""

    games: int = 0
    sums: Counter[str] = field(default_factory=Counter)
    cpu_seconds: float = 0.0


class BatchResults(NamedTuple):
    totals: dict[str, WorkTotal]  # by the work's name
    seconds: float  # by the clock, over all sittings, without compiling
    interrupted: bool


class _Chunk(NamedTuple):
    name: str
    work: Work
    seed: int
    number: int
    games: int
    code: str | None = None  # the fingerprint that another machine's work must have


def run_batches(
    plan: Plan, running: Running, on_progress: Callable[[int], None] = lambda _games: None
) -> BatchResults:
    """Play the plan, telling `on_progress` each further number of games.

    Ctrl+C ends the run early with what it has. Progress is saved until the run is complete.
    """
    checkpoint = Checkpoint(plan.settings, fingerprint(plan.works.values()))
    if running.resume:
        _resume(plan, checkpoint)
        on_progress(sum(played.games for played in checkpoint.played.values()))
    elif checkpoint.is_saved:
        logging.getLogger(__name__).info(_STARTING_OVER)
        checkpoint.start_over()
    chunks = [chunk for chunk in _chunks(plan) if (chunk.name, chunk.number) not in checkpoint.played]
    try:
        _play_all(chunks, running, checkpoint, on_progress)
    except BaseException as error:
        checkpoint.save()
        # Ctrl+C inside a numba kernel comes out wrapped in a SystemError.
        if not isinstance(error.__cause__ if isinstance(error, SystemError) else error, KeyboardInterrupt):
            raise
        return BatchResults(_totals(plan, checkpoint), checkpoint.seconds, interrupted=True)
    checkpoint.remove()
    return BatchResults(_totals(plan, checkpoint), checkpoint.seconds, interrupted=False)


def _resume(plan: Plan, checkpoint: Checkpoint) -> None:
    if checkpoint.is_saved:
        checkpoint.load()
        return
    old = Checkpoint(plan.settings, None)
    old.load()
    if old.played and _plays_the_same(plan, list(old.played.values())):
        checkpoint.played, checkpoint.seconds = old.played, old.seconds
        checkpoint.save()
        old.remove()
    else:
        other = old.played or checkpoint.is_saved_by_other_code
        logging.getLogger(__name__).info(_OTHER_SOLVER if other else _NOTHING_SAVED)


def _plays_the_same(plan: Plan, saved: list[Played]) -> bool:
    """Version 1 does not say which solver played, so chunks from all over it are played again."""
    last_of_each = {each.name: each for each in saved}.values()
    for old in [*saved[:: math.ceil(len(saved) / _CHUNKS_REPLAYED)], *last_of_each]:
        new = _play(_Chunk(old.name, plan.works[old.name], plan.seed, old.number, old.games)).sums
        results = (name for name in new.keys() | old.sums if not name.endswith("seconds"))
        if not all(math.isclose(new.get(name, math.nan), old.sums.get(name, math.nan)) for name in results):
            return False
    return True


def _chunks(plan: Plan) -> list[_Chunk]:
    """The works take turns, so that an interrupted run has something to say about each."""
    if plan.games > (most := MAX_CHUNKS // len(plan.works) * plan.chunk_games):
        raise BadInputError(
            _("A run takes at most {most:,} games. Give fewer, and add runs with other seeds.").format(
                most=most
            )
        )
    return [
        _Chunk(name, work, plan.seed, number, min(plan.chunk_games, plan.games - first))
        for number, first in enumerate(range(0, plan.games, plan.chunk_games))
        for name, work in plan.works.items()
    ]


def _play_all(
    chunks: list[_Chunk], running: Running, checkpoint: Checkpoint, on_progress: Callable[[int], None]
) -> None:
    if running.scheduler is not None:
        marked = [chunk._replace(code=fingerprint([chunk.work])) for chunk in chunks]
        results = on_cluster(_play, marked, running.scheduler)
    else:
        # One game of each work compiles its kernels here, once, and the workers find them cached.
        for chunk in {chunk.name: chunk for chunk in chunks}.values():
            _play(chunk._replace(games=1))
        results = on_cores(_play, chunks, running.jobs)
    checkpoint.start_clock()
    with closing(results):
        for played in results:
            checkpoint.add(played)
            on_progress(played.games)


def _play(chunk: _Chunk) -> Played:
    if chunk.code and chunk.code != fingerprint([chunk.work]):
        raise SweepbotError(_("A worker has another solver. Install this same sweepbot on every worker."))
    rng = np.random.default_rng(np.random.SeedSequence(chunk.seed, spawn_key=(chunk.number,)))
    started = time.thread_time()
    sums = {name: np.asarray(value).item() for name, value in chunk.work(rng, chunk.games).items()}
    return Played(chunk.name, chunk.number, chunk.games, sums, time.thread_time() - started)


def _totals(plan: Plan, checkpoint: Checkpoint) -> dict[str, WorkTotal]:
    totals = {name: WorkTotal() for name in plan.works}
    for _chunk, played in sorted(checkpoint.played.items()):
        total = totals[played.name]
        total.games += played.games
        total.sums.update(played.sums)
        total.cpu_seconds += played.cpu_seconds
    return totals
