"""A logged game as the frames of an animation, with its guesses marked."""

from collections.abc import Iterator
from math import ceil

from bot.board.playback import Playback
from bot.board.position import Position
from bot.board.rules import Cell
from bot.games.review.reviewed_game import ReviewedGame
from bot.report.drawing.animation import GifFrame
from bot.report.drawing.board_picture import captioned, paint
from bot.report.drawing.marks import MOVE, Mark
from bot.report.game.lessons import guess_colour, lesson
from bot.report.game.summary import count_text, guess_title, result_text, verdict_text
from bot.support.language import _

MOST_PLAIN_FRAMES = 120  # a longer game shows several moves a frame
MOST_GUESS_FRAMES = 100
MOVE_SECONDS, GUESS_SECONDS, END_SECONDS = 0.1, 2.0, 4.0
KEY = _("Guesses: yellow forced or early, red needless, purple coin toss. Green: better.")


def game_frames(game: ReviewedGame) -> Iterator[GifFrame]:
    """It pauses before each guess, and a guessed cell keeps its coloured frame to the end."""
    moves = game.record.moves
    stride = max(ceil(len(moves) / MOST_PLAIN_FRAMES), 1)
    guess_at = {guess.move: (number, guess) for number, guess in enumerate(game.guesses, 1)}
    playback = Playback(game.record)
    marks: dict[Cell, Mark] = {}
    for index, move in enumerate(moves):
        number, guess = guess_at.get(index, (0, None))
        if guess:
            marks[guess.cell] = Mark(frame=guess_colour(guess))
        if guess and number <= MOST_GUESS_FRAMES:
            shown = marks | lesson(game, number - 1).marks()
            yield _frame(
                guess.position, shown, GUESS_SECONDS, guess_title(number, guess), verdict_text(guess)
            )
        elif index % stride == 0:
            title = _("Move {number} of {count}").format(number=index + 1, count=len(moves))
            yield _frame(playback.position, {move.cell: MOVE} | marks, MOVE_SECONDS, title)
        playback.play(move)
    yield _frame(game.record.final, marks, END_SECONDS, result_text(game), count_text(game))


def _frame(
    position: Position, marks: dict[Cell, Mark], seconds: float, title: str, detail: str = ""
) -> GifFrame:
    return GifFrame(captioned(paint(position, marks), title, detail, KEY), seconds)
