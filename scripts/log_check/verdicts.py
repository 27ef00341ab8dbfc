"""Hold each guess's kind against the referee's, through `import` and through `watch`'s follower.

python -m scripts.log_check.verdicts [--games 1000] [--level beginner]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import typer

from bot.board.layout import Layout
from bot.board.record import Move
from bot.board.rules import Level
from bot.games.importer.session import ImportSession, ImportSettings
from bot.games.log.game_log import GameLog
from bot.games.review.reviewed_game import ReviewedGame
from scripts.log_check.referee import guess_kinds
from scripts.replay_writing import evf, pointer_events
from tests.sample_games import scripted_game
from tests.watch.test_following import watched

WATCHINGS = (True, 1), (False, 1), (True, 3), (False, 4)  # whether the pointer shows, and the clicks a frame


def main(games: int = 1000, level: Level = Level.BEGINNER) -> None:
    played = [scripted_game(seed, level) for seed in range(games)]
    kinds, unlike, blamed, found = Counter[str](), 0, 0, 0
    for seed, ((layout, moves), game) in enumerate(zip(played, imported(played), strict=True)):
        truth = guess_kinds(layout, moves)
        kinds.update(truth.values())
        unlike += {guess.move: guess.kind for guess in game.guesses} != truth
        pointer, every = WATCHINGS[seed % len(WATCHINGS)]
        seen = watched(layout, moves, pointer=pointer, every=every)
        found += seen.needless_guesses
        blamed += wrongly_blamed(seen, game)
    print(f"{games} games, with {dict(kinds)}")
    print(f"import: {unlike} games differ from the referee")
    print(f"watch: {found} needless guesses found, {blamed} of them forced or early in truth")
    sys.exit(bool(unlike or blamed))


def imported(played: list[tuple[Layout, list[Move]]]) -> list[ReviewedGame]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for index, (layout, moves) in enumerate(played):
            (folder / f"{index:06}.evf").write_bytes(evf(layout, pointer_events(moves)))
        ImportSession(ImportSettings([folder], jobs=1), lambda event: None, folder / "games.sqlite").run()
        with GameLog(folder / "games.sqlite", writing=False) as log:
            return [log.game(index + 1) for index in range(len(played))]


def wrongly_blamed(seen: ReviewedGame, true: ReviewedGame) -> int:
    """Needless guesses on the cell of a forced or an early one, or else those beyond the true count."""
    innocent = {guess.cell for guess in true.guesses if not guess.needless}
    on_innocent = sum(guess.needless and guess.cell in innocent for guess in seen.guesses)
    return max(on_innocent, seen.needless_guesses - true.needless_guesses)


if __name__ == "__main__":
    typer.run(main)
