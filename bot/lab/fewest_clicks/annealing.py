"""Finds a good set of chords: anneals several times, and keeps the better side of each difference."""

from math import exp
from typing import Annotated

import numpy as np

from bot.board.rules import Cell
from bot.lab.fewest_clicks.choices import ChordChoices
from bot.solver.field import MAX_SPOTS
from bot.support.compiling.kernels import Array, Record, as_int, compiled_if_slow, kernel

_HOT, _COLD = 0.42, 0.12  # in presses
_SWEEPS = 500  # of one run
_RUNS_FOR_100_CHORDS, _FEWEST_RUNS = 16, 8
_MOST_TRIES = 20_000_000
_FARTHEST = 400  # nodes of a chain; past that, two ends count as apart. No standard level gets there
_DICE_BITS = 30


class ChordNode(Record):
    """A chord, or an opening, which is always taken."""

    taken: bool
    best: bool
    mine_count: int
    item_count: int
    items: Annotated[Array, np.int32, 9]  # its mines, then its lone cells
    first_link: int
    stop_link: int
    taken_links: int
    seen: int  # the stamp of the last walk that came by
    sought: int  # and of the last that looked for it


class Annealer(Record):
    chords: int  # the first nodes
    stamp: int
    dice: int
    nodes: Annotated[Array, ChordNode, MAX_SPOTS]
    links: Annotated[Array, np.int32, 16 * MAX_SPOTS]
    users: Annotated[Array, np.int32, MAX_SPOTS]  # by item: the taken chords that have it
    queue: Annotated[Array, np.int32, MAX_SPOTS]
    differing: Annotated[Array, np.int32, MAX_SPOTS]
    odds: Annotated[Array, int, 16]  # of accepting so many more presses


@compiled_if_slow
def good_chords(choices: ChordChoices) -> set[Cell]:
    """The same choices always give the same set."""
    count = len(choices.chords)
    if not count:
        return set()
    annealer = _annealer_for(choices)
    wanted = max(round(_RUNS_FOR_100_CHORDS * (count / 100) ** 2), _FEWEST_RUNS)
    for _ in range(min(wanted, 1 + _MOST_TRIES // (count * _SWEEPS))):
        _anneal(annealer)
        _keep_better_parts(annealer)
    return {cell for cell, best in zip(choices.chords, annealer.nodes["best"], strict=False) if best}


def _annealer_for(choices: ChordChoices) -> Annealer:
    annealer, count = Annealer.new(), len(choices.chords)
    annealer.chords = count
    node_of = {cell: node for node, cell in enumerate(choices.chords)}
    item_of: dict[Cell, int] = {}
    links: list[list[int]] = [[] for _ in range(count + len(choices.openings))]
    nodes = annealer.nodes[: len(links)].view(np.ndarray)
    for node, chord in enumerate(choices.chords.values()):
        items = [item_of.setdefault(cell, len(item_of)) for cell in (*chord.mines, *chord.lone)]
        nodes["items"][node, : len(items)] = items
        nodes["mine_count"][node], nodes["item_count"][node] = len(chord.mines), len(items)
        nodes["taken_links"][node] = len(chord.openings)
        links[node] += sorted(node_of[near] for near in chord.links)
        for opening in sorted(chord.openings):
            links[node].append(count + opening)
            links[count + opening].append(node)
    nodes["taken"][count:] = True
    nodes["stop_link"] = np.cumsum([len(each) for each in links])
    nodes["first_link"][1:] = nodes["stop_link"][:-1]
    annealer.links[: nodes["stop_link"][-1]] = [link for each in links for link in each]
    return annealer


@kernel
def _anneal(annealer: Annealer) -> None:
    for sweep in range(_SWEEPS):
        heat = _HOT + (_COLD - _HOT) * sweep / _SWEEPS
        for loss in range(16):
            annealer.odds[loss] = int(exp(-loss / heat) * (1 << _DICE_BITS)) * (sweep < _SWEEPS - 4)
        annealer.odds[0] = 3 << _DICE_BITS - 2  # not every tie, or sweeps in one order would cycle
        for index in range(annealer.chords):
            annealer.dice = annealer.dice * 6364136223846793005 + 1442695040888963407  # Knuth's generator
            roll, allowed = annealer.dice >> 64 - _DICE_BITS & (1 << _DICE_BITS) - 1, -1
            while allowed < 15 and roll < annealer.odds[allowed + 1]:
                allowed += 1
            if _loss(annealer, index, allowed) <= allowed:
                _flip(annealer, index)


@kernel
def _loss(annealer: Annealer, index: int, allowed: int) -> int:
    """The presses that taking or dropping a chord adds, or any figure on the same side of `allowed`."""
    node = annealer.nodes[index]
    alone, cost = as_int(node.taken), 2
    for place in range(node.item_count):
        cost += (annealer.users[node.items[place]] == alone) * (1 if place < node.mine_count else -1)
    sign = -1 if node.taken else 1
    if_joined, if_apart = sign * (cost - min(node.taken_links, 1)), sign * (cost - node.taken_links)
    if (if_joined <= allowed) == (if_apart <= allowed):
        return int(if_joined)
    return int(sign * (cost - _chains_beside(annealer, index)))


@kernel
def _chains_beside(annealer: Annealer, index: int) -> int:
    """How many chains a chord touches, were it not taken itself."""
    annealer.stamp += 1
    node, stamp, chains = annealer.nodes[index], annealer.stamp, 0
    node.seen, missing = stamp, node.taken_links
    for place in range(node.first_link, node.stop_link):
        annealer.nodes[annealer.links[place]].sought = stamp
    for place in range(node.first_link, node.stop_link):
        start = annealer.nodes[annealer.links[place]]
        if not start.taken or start.seen == stamp:
            continue
        start.seen, annealer.queue[0] = stamp, annealer.links[place]
        chains, missing, head, tail = chains + 1, missing - 1, 0, 1
        while missing and head < min(tail, _FARTHEST):
            here = annealer.nodes[annealer.queue[head]]
            head += 1
            for onward in range(here.first_link, here.stop_link):
                near = annealer.nodes[annealer.links[onward]]
                if near.taken and near.seen != stamp:
                    near.seen, annealer.queue[tail] = stamp, annealer.links[onward]
                    tail, missing = tail + 1, missing - (near.sought == stamp)
    return chains


@kernel
def _flip(annealer: Annealer, index: int) -> None:
    node = annealer.nodes[index]
    node.taken = not node.taken
    change = 1 if node.taken else -1
    for place in range(node.item_count):
        annealer.users[node.items[place]] += change
    for place in range(node.first_link, node.stop_link):
        annealer.nodes[annealer.links[place]].taken_links += change


@kernel
def _flip_all(annealer: Annealer, count: int) -> int:
    """Flip the first of `differing`, and give the presses that this adds."""
    added = 0
    for place in range(count):
        index = as_int(annealer.differing[place])
        node = annealer.nodes[index]
        cost = 2 - _chains_beside(annealer, index)
        for item in range(node.item_count):
            cost += (annealer.users[node.items[item]] == node.taken) * (1 if item < node.mine_count else -1)
        added += -cost if node.taken else cost
        _flip(annealer, index)
    return added


@kernel
def _keep_better_parts(annealer: Annealer) -> None:
    """Go back to the best set in each patch where that is cheaper, and keep the result unless it is worse."""
    for index in range(annealer.chords):
        if annealer.nodes[index].taken != annealer.nodes[index].best:
            count = _list_patch(annealer, index)
            if _flip_all(annealer, count) >= 0:
                _flip_all(annealer, count)
    count = 0
    for index in range(annealer.chords):
        annealer.differing[count] = index
        count += annealer.nodes[index].taken != annealer.nodes[index].best
    if _flip_all(annealer, count) >= 0:
        _flip_all(annealer, count)
    for index in range(annealer.chords):
        annealer.nodes[index].best = annealer.nodes[index].taken


@kernel
def _list_patch(annealer: Annealer, first: int) -> int:
    """Fill `differing` with the chords that differ from the best set, and share items with one another."""
    annealer.stamp += 1
    annealer.differing[0], annealer.nodes[first].seen, head, tail = first, annealer.stamp, 0, 1
    while head < tail < _FARTHEST:
        here = annealer.nodes[annealer.differing[head]]
        for index in range(max(first - _FARTHEST, 0), min(first + _FARTHEST, annealer.chords)):
            near = annealer.nodes[index]
            if near.taken != near.best and near.seen != annealer.stamp and _share_an_item(here, near):
                near.seen, annealer.differing[tail] = annealer.stamp, index
                tail += 1
        head += 1
    return tail


@kernel
def _share_an_item(first: ChordNode, second: ChordNode) -> bool:
    shared = False
    for one in range(first.item_count):
        for other in range(second.item_count):
            shared |= first.items[one] == second.items[other]
    return shared
