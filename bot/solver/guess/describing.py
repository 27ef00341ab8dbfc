"""Describes a counted position by its features, which `bot.solver.guess.position_features` lists."""

from math import log, log1p, sqrt

from bot.compiled import as_int, kernel
from bot.solver.count.enumeration import Count, risk_at
from bot.solver.count.frontier import FIRST_BOX, INTERIOR_BOX
from bot.solver.field import Field
from bot.solver.guess.coin_tosses import CoinToss, CoinTosses
from bot.solver.guess.position_features import Feature, PositionFeatures

F = Feature  # short, since nearly every line here names one

_WHOLE = 1e-7  # how near an expected number must be to a whole one for the cell to look dead
_PROMISE = 0.2  # the worth of a guess that shows its lowest number, and so frees its neighbours
_REACH_CLASS = (0, 1, 1, 2, 2, 2, 2, 2, 2)


@kernel
def describe(field: Field, count: Count, traps: CoinTosses, survey: PositionFeatures) -> None:
    """Fill in `survey.features`."""
    features = survey.features
    features[:] = 0
    features[F.STALL], survey.best, survey.second = 1, 1, 1
    for index in range(count.frontier.component_count):
        _describe_component(field, count, survey, index)
    _describe_clicks(count, survey)
    _describe_traps(count, traps, survey)
    _describe_tangle(count, survey)
    _describe_board(count, survey)


@kernel
def _describe_component(field: Field, count: Count, survey: PositionFeatures, index: int) -> None:
    features, component = survey.features, count.frontier.components[index]
    progress_before, least_risk, doubt, total_reach = features[F.PROGRESS_8], 1.0, 0.0, 0
    for box_index in range(component.first_box, component.stop_box):
        box, risk = count.frontier.boxes[box_index], count.risk[box_index]
        if risk == 1:
            continue
        for spot in box.spots[: box.cell_count]:
            if risk < survey.second:
                _describe_click(field, count, survey, as_int(spot))
            if risk:
                reach_class = _REACH_CLASS[survey.reach[spot]]
                features[F.CELLS + reach_class] += 1
                features[F.DOUBT + reach_class] += risk * (1 - risk)
                features[F.EVEN_CELLS + reach_class] += abs(risk - 0.5) < _WHOLE
                features[F.MINES] += risk
                least_risk, doubt = min(least_risk, risk), doubt + risk * (1 - risk)
                total_reach += survey.reach[spot]
    if doubt and features[F.PROGRESS_8] == progress_before:
        size_class = (total_reach > 0) + (total_reach > 4) + (total_reach > 12)
        features[F.STUCK + size_class] += 1
        features[F.STUCK_LOSS + size_class] += least_risk
        features[F.STUCK_DOUBT + size_class] += sqrt(doubt)


@kernel
def _describe_click(field: Field, count: Count, survey: PositionFeatures, spot: int) -> None:
    """Note what a safe cell, or a guess that may be among the two best, would teach."""
    features, risk, reach = survey.features, risk_at(count, spot), survey.reach[spot]
    expected, doubt, lowest = 0.0, 0.0, 1.0
    for step in field.steps:
        near = risk_at(count, spot + step)
        expected, doubt = expected + near, doubt + near * (1 - near)
        lowest *= 1 - near + (near == 1)
    # A dead cell's number is fixed, which all but proves itself when its mean is whole.
    dead = (
        reach == 0
        and min(abs(expected - round(expected)), abs(expected + risk - round(expected + risk))) < _WHOLE
    )
    if dead or doubt == 0:
        features[F.DEAD_SAFE] += risk == 0
    elif risk == 0:
        inside = count.risk[INTERIOR_BOX]
        features[F.PROGRESS_8] += 1
        features[F.STALL] *= 1 - lowest
        features[F.SAFE_REACH] += reach
        features[F.SAFE_SHUT] += reach == 0
        features[F.SAFE_DOUBT] += max(doubt - reach * inside * (1 - inside), 0)
    else:
        features[F.BEST_PROMISE] = max(features[F.BEST_PROMISE], (1 - risk) * (1 + _PROMISE * lowest))
        if risk < survey.best - _WHOLE:
            features[F.BEST_LOWEST], features[F.BEST_REACH], features[F.BEST_LINKED] = lowest, reach, 0
        elif risk < survey.best + _WHOLE:
            features[F.BEST_LOWEST] = max(features[F.BEST_LOWEST], lowest)
            features[F.BEST_REACH], features[F.BEST_LINKED] = min(features[F.BEST_REACH], reach), 1
        survey.best, survey.second = min(risk, survey.best), max(risk, survey.best)


@kernel
def _describe_clicks(count: Count, survey: PositionFeatures) -> None:
    features, inside, progress = survey.features, count.risk[INTERIOR_BOX], survey.features[F.PROGRESS_8]
    if count.frontier.interior_count and inside == 0:
        progress += count.frontier.interior_count
        features[F.STALL] = 0
    if not 0 < inside < 1:
        inside = 1.0
    features[F.PROGRESS], features[F.PROGRESS_2] = min(progress, 1), min(progress, 2)
    features[F.PROGRESS_4], features[F.PROGRESS_8] = min(progress, 4), min(progress, 8)
    for capped in (F.SAFE_REACH, F.SAFE_SHUT, F.SAFE_DOUBT, F.DEAD_SAFE):
        features[capped] = sqrt(features[capped])
    features[F.BEST_GUESS], features[F.SECOND_GUESS] = _log_safety(survey.best), _log_safety(survey.second)
    features[F.INTERIOR_GUESS] = _log_safety(inside)
    best = max(features[F.BEST_GUESS], features[F.INTERIOR_GUESS])
    second = max(features[F.SECOND_GUESS], features[F.INTERIOR_GUESS])
    features[F.NEXT_CLICK] = 0 if progress else best
    features[F.CLICK_AFTER] = 0 if progress > 1 else best if progress else second


@kernel
def _log_safety(risk: float) -> float:
    """Where nothing better is on offer, what remains is much like a coin toss."""
    return log(1 - min(risk, 0.5))


@kernel
def _describe_traps(count: Count, traps: CoinTosses, survey: PositionFeatures) -> None:
    features, inside = survey.features, count.risk[INTERIOR_BOX]
    for index in survey.traps[: survey.trap_count]:
        chance = _chance_of_springing(count, traps.items[index])
        if chance > 1 - _WHOLE:
            features[F.SPRUNG] += 1
        else:
            features[F.PAIR_TRAPS + (traps.items[index].member_count > 2)] += chance
            features[F.TRAPS_SQUARED] += chance * chance
    chance = 2 * inside * (1 - inside)
    for pairs in survey.interior_traps:
        features[F.INTERIOR_TRAPS] += pairs * chance
        chance *= inside


@kernel
def _chance_of_springing(count: Count, trap: CoinToss) -> float:
    """An estimate: it takes the witnesses as independent, and the members as closely tied."""
    one_way = other_way = witnesses = 1.0
    for index in range(0, trap.member_count, 2):
        first, second = (
            risk_at(count, as_int(trap.spots[index])),
            risk_at(count, as_int(trap.spots[index + 1])),
        )
        one_way, other_way = min(one_way, first, 1 - second), min(other_way, second, 1 - first)
    for index in range(trap.member_count, trap.spot_count):
        witnesses *= risk_at(count, as_int(trap.spots[index]))
    return 2 * min(one_way, other_way) * witnesses


@kernel
def _describe_board(count: Count, survey: PositionFeatures) -> None:
    features, inside = survey.features, count.risk[INTERIOR_BOX]
    interior = count.frontier.interior_count if 0 < inside < 1 else 0
    undecided = interior + features[F.CELLS] + features[F.CELLS + 1] + features[F.CELLS + 2]
    mines = features[F.MINES] + interior * inside
    features[F.UNDECIDED], features[F.LOG_UNDECIDED] = undecided, log1p(undecided)
    features[F.MINES], features[F.LOG_MINES] = mines, log1p(mines)
    features[F.CROWDING] = interior * inside**4  # trouble grows steeply with the density
    features[F.LOG_LAYOUTS], features[F.LOG_LOG_LAYOUTS] = count.log_layouts, log1p(abs(count.log_layouts))
    features[F.FRONTIER_SPREAD] = _frontier_spread(count)
    if interior:
        features[F.INTERIOR_1], features[F.INTERIOR_4] = 1, min(interior, 4)
        features[F.INTERIOR_12] = min(interior, 12)
        features[F.LOG_INTERIOR], features[F.CORNERS] = log1p(interior), survey.corners
        features[F.FEW_CORNERS] = min(survey.corners, 2)
        features[F.EDGES], features[F.DENTS] = sqrt(survey.edges), sqrt(survey.dents)


@kernel
def _describe_tangle(count: Count, survey: PositionFeatures) -> None:
    """How tightly the clues hold the doubtful cells: tight ones are decided by a little news."""
    for index in range(FIRST_BOX, count.frontier.stop_box):
        box, risk = count.frontier.boxes[index], count.risk[index]
        doubt = box.cell_count * risk * (1 - risk)
        survey.features[F.BOX_DOUBT + min(box.cell_count, 4) - 1 + 4 * (min(box.clue_count, 3) - 1)] += doubt
        for place in range(box.clue_count):
            clue = box.clues[place]
            survey.clue_cells[clue] += box.cell_count * (doubt > 0)
            survey.clue_doubt[clue] += doubt
            if box.room_after[place] == 0:
                survey.features[F.CLUE_DOUBT + min(max(survey.clue_cells[clue], 2), 6) - 2] += (
                    survey.clue_doubt[clue]
                )
                survey.clue_cells[clue], survey.clue_doubt[clue] = 0, 0


@kernel
def _frontier_spread(count: Count) -> float:
    """The standard deviation of the mines on the frontier. The wider, the more the total can still tell."""
    stage, total, mean, square = count.stages[count.frontier.component_count], 0.0, 0.0, 0.0
    for extra in range(stage.length):
        weight = count.before[stage.start + extra] * count.after[stage.start + extra]
        total, mean, square = total + weight, mean + weight * extra, square + weight * extra * extra
    return sqrt(max(square / total - (mean / total) ** 2, 0))
