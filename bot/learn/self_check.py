"""Making a skin of what was learned, and trying it on the very cells that it was learned from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bot.board.position import Tile, Tiles
from bot.support.images import Pixels
from bot.support.language import _, ngettext
from bot.vision.match.templates import Verdicts
from bot.vision.reading import VisionError
from bot.vision.skins import Skin
from bot.vision.unknown.labelling import DIGITS, OPEN
from bot.vision.unknown.tile_clusters import Clusters, TileClusters

TILE_NAMES = (
    *"012345678",
    _("covered"),
    _("flag"),
    _("question mark"),
    _("mine"),
    _("exploded mine"),
    _("wrong flag"),
)


_MOST_MISREAD = 0.1  # of a tile's cells


class LearningError(VisionError):
    """There was too little to learn a skin from."""


@dataclass(frozen=True, eq=False)
class LearnedSkin(Skin):
    """A skin just learned, with what its user should know. Neither of these is stored."""

    doubts: tuple[str, ...] = ()  # whole sentences
    unnamed: tuple[Pixels, ...] = field(default=(), repr=False)  # pictures of the tiles that were left out


def skin_of(name: str, album: TileClusters, meaning: Tiles, boards: Sequence[Clusters]) -> LearnedSkin:
    """The commonest clusters of each tile, as a skin that has passed its own check."""
    if Tile.COVERED not in meaning or not np.isin(meaning, DIGITS).any():
        raise LearningError(
            _(
                "Too little was seen to learn from: it takes covered cells and some numbers. "
                "Try again with a game that is further along."
            )
        )
    seen = np.concatenate([board[board >= 0] for board in boards])
    skin = Skin(name, *album.commonest(meaning, seen), learned=True)
    doubts = _confusions(skin, album.pictures, meaning, seen[meaning[seen] != OPEN])
    if count := int(np.count_nonzero(meaning[seen] == OPEN)):
        left_out = ngettext(
            "What {count} cell shows could not be worked out. Cells like it will be doubtful.",
            "What {count} cells show could not be worked out. Cells like them will be doubtful.",
            count,
        )
        doubts.append(left_out.format(count=count))
    unnamed = tuple(album.pictures[cluster] for cluster in np.unique(seen[meaning[seen] == OPEN]))
    return LearnedSkin(name, skin.pictures, skin.tiles, learned=True, doubts=tuple(doubts), unnamed=unnamed)


def _confusions(skin: Skin, pictures: Pixels, meaning: Tiles, seen: Clusters) -> list[str]:
    """The tiles that the skin does not read back clearly. One that it reads as another makes it useless."""
    costs = skin.templates.match(pictures)
    verdicts, doubts = Verdicts.from_costs(costs), list[str]()
    for tile in np.unique(meaning[seen]).tolist():
        own = seen[meaning[seen] == tile]
        failed = own[~verdicts.clear[own] | (verdicts.tile[own] != tile)]
        if len(failed) > _MOST_MISREAD * len(own):
            rival = next(other for other in np.argsort(costs[failed[0]]).tolist() if other != tile)
            names = {"tile": TILE_NAMES[tile], "other": TILE_NAMES[rival]}
            if min(tile, rival) < Tile.COVERED and verdicts.clear[failed].any():
                raise LearningError(
                    _(
                        "The skin would read the tile “{tile}” as “{other}”, so it was not saved. "
                        "Try again with larger cells, or with PNG screenshots."
                    ).format(**names)
                )
            doubts.append(
                _("The tile “{tile}” is hard to tell from “{other}”, and may be doubtful.").format(**names)
            )
    return doubts
