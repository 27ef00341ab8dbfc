"""A logged game as the frames of an animation, with its guesses marked."""

from collections.abc import Iterator
from math import ceil

from bot.board.position import Position
from bot.board.rules import Cell
from bot.journal.playback import Playback
from bot.journal.reviewed import Guess, ReviewedGame
from bot.render.animation import GifFrame
from bot.render.board_picture import captioned, paint
from bot.render.log_text import count_text, odds_text, result_text, verdict_text
from bot.render.marks import BLUE, GREEN, PURPLE, RED, YELLOW, Colour, Mark

MOST_PLAIN_FRAMES = 120  # a longer game shows several moves a frame
MOST_GUESS_FRAMES = 100
MOVE_SECONDS, GUESS_SECONDS, END_SECONDS = 0.1, 2.0, 4.0
KEY = "Guesses: yellow forced, red needless, purple dead. Green: safer."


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
            marks[guess.cell] = Mark(frame=_colour(guess))
        if guess and number <= MOST_GUESS_FRAMES:
            yield _guess_frame(number, guess, marks)
        elif index % stride == 0:
            next_click = {move.cell: Mark(frame=BLUE)}
            yield _frame(
                playback.position, next_click | marks, MOVE_SECONDS, f"Move {index + 1} of {len(moves)}"
            )
        playback.play(move)
    yield _frame(game.record.final, marks, END_SECONDS, result_text(game), count_text(game))


def _guess_frame(number: int, guess: Guess, marks: dict[Cell, Mark]) -> GifFrame:
    shown = {guess.best_cell: Mark(tint=GREEN), guess.cell: Mark(_colour(guess), _colour(guess), "?")}
    title = f"Guess {number} at {guess.cell}: {odds_text(guess)}."
    return _frame(guess.position, marks | shown, GUESS_SECONDS, title, verdict_text(guess))


def _frame(
    position: Position, marks: dict[Cell, Mark], seconds: float, title: str, detail: str = ""
) -> GifFrame:
    return GifFrame(captioned(paint(position, marks), title, detail, KEY), seconds)


def _colour(guess: Guess) -> Colour:
    return RED if guess.needless else PURPLE if guess.dead else YELLOW
