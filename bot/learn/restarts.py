"""Finding out how an unknown game is restarted, with no key sent on a doubt."""

from collections.abc import Iterator

from bot.board.position import Tile
from bot.desktop.keys import parse_keystroke
from bot.learn.cluster_labels import ClusterLabels
from bot.learn.trial_window import Surroundings, TrialWindow
from bot.live.known_games import is_browser
from bot.live.restart import BROWSER_KEYS, USUAL_KEYS, Way
from bot.live.window_position import DisturbedError
from bot.support.geometry import Point
from bot.support.language import _

_YELLOW_FACE, _ANY_FACE = _FACES = "the yellow face", "the face"
_BUTTON = "the user's button"


class Restarts:
    """Tries the user's `button` or `key`, or else the face and the usual keys, and keeps to what works."""

    def __init__(
        self, board: TrialWindow, labels: ClusterLabels, key: str | None, button: Point | None
    ) -> None:
        self._window, self._labels, self._button = board, labels, button
        self._given = _BUTTON if button else key
        self._works: str | None = None
        self._tried: str | None = None
        board.after_key = self._check_key

    @property
    def by_face(self) -> bool:
        return self._works in _FACES

    @property
    def key(self) -> str | None:
        return None if self._works in (*_FACES, _BUTTON) else self._works

    def is_new(self) -> bool:
        clusters = self._window.clusters
        return bool((self._labels.meaning(clusters)[clusters] == Tile.COVERED).all())

    def new_game(self, has_answered: bool) -> bool:
        """Until the board `has_answered` a click it may be a picture, so only a known game gets a key."""
        self._tried = None
        if has_answered:
            self._window.note_answer()
        if restarted := self._window.restart(self._ways(has_answered), self._has_restarted):
            self._works = self._tried or self._works
        return restarted

    def _check_key(self, before: Surroundings) -> None:
        if self._tried in (self._works, self._given):
            return
        after = self._window.surroundings()
        if after.has_window_beyond(before) or (after.differs_from(before) and not self.is_new()):
            raise DisturbedError(
                _(
                    "The key {key} did something other than start a new game, so no more keys are tried."
                ).format(key=self._tried)
            )

    def _has_restarted(self, acted: bool) -> bool:
        if self._tried and self._tried in (self._works, self._given) and not self.is_new():
            self._window.wait()  # it should work, so the game may only be slow
        return acted and self.is_new()

    def _ways(self, has_answered: bool) -> Iterator[Way]:
        taken = BROWSER_KEYS if is_browser(self._window.board.window) else ()
        keys = [key for key in USUAL_KEYS if has_answered and key not in taken]
        chosen = self._works or (self._given if self._button or self._window.takes_keys else None)
        for name in [chosen, chosen] if chosen else [_YELLOW_FACE, *keys, _ANY_FACE]:
            self._tried = name
            if self._button:
                yield self._button
            elif name not in _FACES:
                yield parse_keystroke(name)
            elif face := self._window.face(yellow=name == _YELLOW_FACE and self._works is None):
                yield face
