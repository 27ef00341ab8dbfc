"""Describes a counted position by its features, which `bot.solver.guess.position_features` lists."""

from math import log, log1p, sqrt

from bot.solver.count.enumeration import Count, risk_at
from bot.solver.count.frontier import FIRST_GROUP, INTERIOR
from bot.solver.field import Field
from bot.solver.guess.click_features import offer_click
from bot.solver.guess.coin_tosses import CoinToss, CoinTosses
from bot.solver.guess.position_features import WHOLE, Feature, PositionFeatures
from bot.support.compiling.kernels import as_int, kernel

F = Feature  # short, since nearly every line here names one

_PROMISE = 0.2  # the worth of a guess that shows its lowest number, and so frees its neighbours
_REACH_CLASS = (0, 1, 1, 2, 2, 2, 2, 2, 2)


@kernel
def describe(field: Field, count: Count, tosses: CoinTosses, summary: PositionFeatures) -> None:
    """Fill in `summary.features`."""
    features = summary.features
    features[:] = 0
    features[F.STALL], summary.best, summary.second, summary.click_count = 1, 1, 1, 0
    for index in range(count.frontier.component_count):
        _describe_component(field, count, summary, index)
    _describe_progress(count, summary)
    _describe_tosses(count, tosses, summary)
    _describe_tangle(count, summary)
    _describe_board(field, count, summary)


@kernel
def _describe_component(field: Field, count: Count, summary: PositionFeatures, index: int) -> None:
    features, component = summary.features, count.frontier.components[index]
    progress_before, least_risk, doubt, total_reach = features[F.PROGRESS_8], 1.0, 0.0, 0
    for group_index in range(component.first_group, component.stop_group):
        group, risk = count.frontier.groups[group_index], count.risk[group_index]
        if risk == 1:
            continue
        for spot in group.spots[: group.cell_count]:
            if risk < summary.second:
                _describe_click(field, count, summary, as_int(spot))
            if risk:
                reach_class = _REACH_CLASS[summary.reach[spot]]
                features[F.CELLS + reach_class] += 1
                features[F.DOUBT + reach_class] += risk * (1 - risk)
                features[F.EVEN_CELLS + reach_class] += abs(risk - 0.5) < WHOLE
                features[F.MINES] += risk
                least_risk, doubt = min(least_risk, risk), doubt + risk * (1 - risk)
                total_reach += summary.reach[spot]
    if doubt and features[F.PROGRESS_8] == progress_before:
        size_class = (total_reach > 0) + (total_reach > 4) + (total_reach > 12)
        features[F.STUCK + size_class] += 1
        features[F.STUCK_LOSS + size_class] += least_risk
        features[F.STUCK_DOUBT + size_class] += sqrt(doubt)


@kernel
def _describe_click(field: Field, count: Count, summary: PositionFeatures, spot: int) -> None:
    """Note what a safe cell, or a guess that may be among the two best, would teach."""
    features, risk, reach = summary.features, risk_at(count, spot), summary.reach[spot]
    expected, doubt, lowest = 0.0, 0.0, 1.0
    for step in field.steps:
        near = risk_at(count, spot + step)
        expected, doubt = expected + near, doubt + near * (1 - near)
        lowest *= 1 - near + (near == 1)
    # A dead cell's number is fixed, which all but proves itself when its mean is whole.
    off_whole = min(abs(expected - round(expected)), abs(expected + risk - round(expected + risk)))
    if (reach == 0 and off_whole < WHOLE) or doubt == 0:
        features[F.DEAD_SAFE] += risk == 0
    elif risk == 0:
        inside = count.risk[INTERIOR]
        features[F.PROGRESS_8] += 1
        features[F.STALL] *= 1 - lowest
        offer_click(summary, spot, 2 + lowest)  # before any guess
        features[F.SAFE_REACH] += reach
        features[F.SAFE_SHUT] += reach == 0
        features[F.SAFE_DOUBT] += max(doubt - reach * inside * (1 - inside), 0)
    else:
        features[F.BEST_PROMISE] = max(features[F.BEST_PROMISE], (1 - risk) * (1 + _PROMISE * lowest))
        if risk < summary.best - WHOLE:
            features[F.BEST_LOWEST], features[F.BEST_REACH], features[F.BEST_LINKED] = lowest, reach, 0
        elif risk < summary.best + WHOLE:
            features[F.BEST_LOWEST] = max(features[F.BEST_LOWEST], lowest)
            features[F.BEST_REACH], features[F.BEST_LINKED] = min(features[F.BEST_REACH], reach), 1
        summary.best, summary.second = min(risk, summary.best), max(risk, summary.best)


@kernel
def _describe_progress(count: Count, summary: PositionFeatures) -> None:
    features, inside, progress = summary.features, count.risk[INTERIOR], summary.features[F.PROGRESS_8]
    if count.frontier.interior_count and inside == 0:
        progress += count.frontier.interior_count
        features[F.STALL] = 0
    if not 0 < inside < 1:
        inside = 1.0
    features[F.PROGRESS], features[F.PROGRESS_2] = min(progress, 1), min(progress, 2)
    features[F.PROGRESS_4], features[F.PROGRESS_8] = min(progress, 4), min(progress, 8)
    for capped in (F.SAFE_REACH, F.SAFE_SHUT, F.SAFE_DOUBT, F.DEAD_SAFE):
        features[capped] = sqrt(features[capped])
    features[F.BEST_GUESS], features[F.SECOND_GUESS] = _log_safety(summary.best), _log_safety(summary.second)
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
def _describe_tosses(count: Count, tosses: CoinTosses, summary: PositionFeatures) -> None:
    features, inside = summary.features, count.risk[INTERIOR]
    for index in summary.tosses[: summary.toss_count]:
        chance = _chance_of_toss(count, tosses.items[index])
        if chance > 1 - WHOLE:
            features[F.SURE_TOSSES] += 1
        else:
            features[F.PAIR_TOSSES + (tosses.items[index].member_count > 2)] += chance
            features[F.TOSSES_SQUARED] += chance * chance
    chance = 2 * inside * (1 - inside)
    for pairs in summary.interior_tosses:
        features[F.INTERIOR_TOSSES] += pairs * chance
        chance *= inside


@kernel
def _chance_of_toss(count: Count, toss: CoinToss) -> float:
    """An estimate: it takes the witnesses as independent, and the members as closely tied."""
    one_way = other_way = witnesses = 1.0
    for index in range(0, toss.member_count, 2):
        first = risk_at(count, as_int(toss.spots[index]))
        second = risk_at(count, as_int(toss.spots[index + 1]))
        one_way, other_way = min(one_way, first, 1 - second), min(other_way, second, 1 - first)
    for index in range(toss.member_count, toss.spot_count):
        witnesses *= risk_at(count, as_int(toss.spots[index]))
    return 2 * min(one_way, other_way) * witnesses


@kernel
def _describe_board(field: Field, count: Count, summary: PositionFeatures) -> None:
    features, inside = summary.features, count.risk[INTERIOR]
    whole = count.frontier.interior_count if 0 < inside < 1 else 0
    left_out = min(summary.left_out, whole)
    interior, log_layouts, edges = whole - left_out, count.log_layouts, 1.0 * summary.edges
    if not field.has_total:  # the count has weighed each layout by its mines
        log_layouts += (features[F.MINES] + whole * inside) * log((1 - inside) / inside)
    if left_out:
        log_layouts += left_out * (inside * log(inside) + (1 - inside) * log(1 - inside))
        edges *= sqrt(interior / whole)
    undecided = interior + features[F.CELLS] + features[F.CELLS + 1] + features[F.CELLS + 2]
    mines = features[F.MINES] + interior * inside
    features[F.UNDECIDED], features[F.LOG_UNDECIDED] = undecided, log1p(undecided)
    features[F.MINES], features[F.LOG_MINES] = mines, log1p(mines)
    features[F.CROWDING] = interior * inside**4  # trouble grows steeply with the density
    features[F.LOG_LAYOUTS], features[F.LOG_LOG_LAYOUTS] = log_layouts, log1p(abs(log_layouts))
    features[F.FRONTIER_SPREAD] = _frontier_spread(count)
    if interior:
        features[F.INTERIOR_1], features[F.INTERIOR_4] = 1, min(interior, 4)
        features[F.INTERIOR_12] = min(interior, 12)
        features[F.LOG_INTERIOR], features[F.CORNERS] = log1p(interior), summary.corners
        features[F.FEW_CORNERS] = min(summary.corners, 2)
        features[F.EDGES], features[F.DENTS] = sqrt(edges), sqrt(summary.dents)


@kernel
def _describe_tangle(count: Count, summary: PositionFeatures) -> None:
    """How tightly the clues hold the doubtful cells: tight ones are decided by a little news."""
    for index in range(FIRST_GROUP, count.frontier.stop_group):
        group, risk = count.frontier.groups[index], count.risk[index]
        doubt = group.cell_count * risk * (1 - risk)
        kind = min(group.cell_count, 4) - 1 + 4 * (min(group.clue_count, 3) - 1)
        summary.features[F.GROUP_DOUBT + kind] += doubt
        for place in range(group.clue_count):
            clue = group.clues[place]
            summary.clue_cells[clue] += group.cell_count * (doubt > 0)
            summary.clue_doubt[clue] += doubt
            if group.room_after[place] == 0:
                size_class = min(max(summary.clue_cells[clue], 2), 6) - 2
                summary.features[F.CLUE_DOUBT + size_class] += summary.clue_doubt[clue]
                summary.undecided_around[clue] = summary.clue_cells[clue]
                summary.clue_cells[clue], summary.clue_doubt[clue] = 0, 0


@kernel
def _frontier_spread(count: Count) -> float:
    """The standard deviation of the mines on the frontier. The wider, the more the total can still tell."""
    held, total, mean, square = count.ranges[count.frontier.component_count], 0.0, 0.0, 0.0
    for extra in range(held.length):
        weight = count.before[held.start + extra] * count.after[held.start + extra]
        total, mean, square = total + weight, mean + weight * extra, square + weight * extra * extra
    return sqrt(max(square / total - (mean / total) ** 2, 0))
