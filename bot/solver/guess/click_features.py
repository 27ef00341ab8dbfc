"""Describes the most promising clicks of a counted position, each by what it may teach.

A neighbour is *tied* if one of its clues lies wholly around the click. That clue's cells add a known amount
to the click's number, so the number says nothing of them. The other undecided neighbours are *free*.
"""

from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import FIRST_GROUP, INTERIOR
from bot.solver.field import Field
from bot.solver.guess.position_features import MAX_CLICKS, WHOLE, ClickFeature, PositionFeatures
from bot.solver.guess.shortlist import OPENING_BONUS
from bot.support.compiling.kernels import as_int, kernel

C = ClickFeature


@kernel
def offer_click(summary: PositionFeatures, spot: int, promise: float) -> None:
    """Keep the spot if it is among the most promising so far."""
    place = summary.click_count
    while place and summary.promises[place - 1] < promise - WHOLE:
        summary.promises[place] = summary.promises[place - 1]
        summary.click_spots[place] = summary.click_spots[place - 1]
        place -= 1
    summary.promises[place], summary.click_spots[place] = promise, spot
    summary.click_count = min(summary.click_count + 1, MAX_CLICKS)


@kernel
def describe_clicks(field: Field, count: Count, summary: PositionFeatures) -> None:
    """Fill in `summary.clicks`. It follows `describe`, which has offered the safe cells."""
    inside, clear, mined = count.risk[INTERIOR], 1.0, 1.0
    for reach in range(9):
        summary.all_clear[reach], summary.all_mined[reach] = clear, mined
        clear, mined = clear * (1 - inside), mined * inside
    for index in range(FIRST_GROUP, count.frontier.stop_group):
        group, safety = count.frontier.groups[index], 1 - count.risk[index]
        floor = summary.promises[MAX_CLICKS - 1] * (summary.click_count == MAX_CLICKS)
        if safety < 1 and safety * (1 + OPENING_BONUS) > floor:
            for member in range(group.cell_count):
                _offer_guess(summary, as_int(group.spots[member]), safety)
    for place in range(summary.fringe_count if 0 < inside < 1 else 0):
        _offer_guess(summary, as_int(summary.fringe[place]), 1 - inside)
    for index in range(summary.click_count):
        for feature in range(summary.clicks.shape[1]):
            summary.clicks[index, feature] = 0
        _describe_own_clues(count, summary, index)
        _describe_neighbours(field, count, summary, index)


@kernel
def _offer_guess(summary: PositionFeatures, spot: int, safety: float) -> None:
    offer_click(summary, spot, safety * (1 + OPENING_BONUS * summary.all_clear[summary.reach[spot]]))


@kernel
def _describe_own_clues(count: Count, summary: PositionFeatures, index: int) -> None:
    """What follows from the cell's being safe. Groups with its risk, or the opposite, mostly go with it."""
    own = count.frontier.group_of[summary.click_spots[index]]
    group, risk, click = count.frontier.groups[own], count.risk[own], summary.clicks[index]
    click[C.PROVEN], click[C.RISK] = risk == 0, risk
    if risk == 0 or own == INTERIOR:
        return
    component, twins, opposites, fewest = count.frontier.components[group.component], -1, 0, 8
    for other in range(component.first_group, component.stop_group):
        twins += abs(count.risk[other] - risk) < WHOLE
        opposites += abs(count.risk[other] + risk - 1) < WHOLE
    for place in range(group.clue_count):
        fewest = min(fewest, summary.undecided_around[group.clues[place]])
    click[C.TWINS], click[C.OPPOSITES] = min(twins, 3), min(opposites, 3)
    click[C.GROUP_SHARE], click[C.CLUE_SHARE] = 1 / group.cell_count, 1 / fewest


@kernel
def _describe_neighbours(field: Field, count: Count, summary: PositionFeatures, index: int) -> None:
    spot, click, frontier = as_int(summary.click_spots[index]), summary.clicks[index], count.frontier
    near, found = summary.near_groups, 0
    for direction in range(8):
        near[found] = member = frontier.group_of[spot + field.steps[direction]]
        found += (member >= FIRST_GROUP) & (count.risk[member] > 0) & (count.risk[member] < 1)
    near[found] = own = frontier.group_of[spot]
    around = found + ((own >= FIRST_GROUP) & (count.risk[own] > 0))
    _count_by_clue(count, summary, around, as_int(1))
    reach, free, most_shared = summary.reach[spot], 0, 0
    lowest, highest = summary.all_clear[reach], summary.all_mined[reach]
    expected = doubt = overlap = 0.0
    for neighbour in range(found):
        group, risk = frontier.groups[near[neighbour]], count.risk[near[neighbour]]
        covered, shared = 0.0, 0
        for place in range(group.clue_count):
            clue = group.clues[place]
            covered = max(covered, summary.clue_cells[clue] / summary.undecided_around[clue])
            shared = max(shared, summary.clue_cells[clue])
        expected += risk
        if covered < 1:
            lowest, highest, doubt = lowest * (1 - risk), highest * risk, doubt + risk * (1 - risk)
            free, overlap, most_shared = free + 1, max(overlap, covered), max(most_shared, shared)
    _count_by_clue(count, summary, around, as_int(-1))
    if free + reach:
        click[C.LOWEST], click[C.HIGHEST], click[C.SHARED] = lowest, highest, most_shared / (free + reach)
    click[C.REACH], click[C.SHUT], click[C.FREE], click[C.TIED] = reach, reach == 0, free, found - free
    click[C.FREE_DOUBT], click[C.OVERLAP] = doubt, overlap
    click[C.WHOLE_MEAN] = abs(expected - round(expected)) < WHOLE


@kernel
def _count_by_clue(count: Count, summary: PositionFeatures, cells: int, amount: int) -> None:
    """Add `amount` to each clue, for each of the first `cells` in `summary.near_groups` that it touches."""
    for cell in range(cells):
        group = count.frontier.groups[summary.near_groups[cell]]
        for place in range(group.clue_count):
            summary.clue_cells[group.clues[place]] += amount
