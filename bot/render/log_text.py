"""Logged games in words."""

from bot.board.record import GameRecord, Result
from bot.journal.reviewed import Guess, Outcome, ReviewedGame
from bot.journal.selection import level_name, local_time
from bot.render.words import percent, printable

ENDINGS = {Outcome.SAFE: "survived", Outcome.MINE: "hit a mine", Outcome.UNSEEN: "ending not seen"}


def setting_text(record: GameRecord) -> str:
    """Who played what, and when."""
    board = record.start
    parts = [
        local_time(record.started),
        record.player + (f" ({record.strength})" if record.strength else ""),
        level_name(board.width, board.height, board.mines) + (" demo" if record.demo else ""),
        f"{record.skin} skin",
        f"{record.rule} first click",
    ]
    return printable(", ".join(parts))


def review_lines(game: ReviewedGame) -> list[str]:
    """The result, and then a line for each guess."""
    guesses = [f"  {guess_text(number, guess)}" for number, guess in enumerate(game.guesses, 1)]
    return [result_text(game), count_text(game), *guesses]


def result_text(game: ReviewedGame) -> str:
    record = game.record
    text = f"{record.result.capitalize()} after {record.seconds:.2f} s and {_counted(record.clicks, 'click')}"
    if record.joined_midway:
        text += ", joined midway"
    if record.result is Result.ABORTED:
        text += f": {printable(record.reason or 'no reason given').rstrip('.')}"
    if game.bbbv is not None:
        part = "" if game.bbbv_done == game.bbbv else f"{game.bbbv_done} of "
        text += f". 3BV {part}{game.bbbv}"
    if game.bbbv_per_second is not None and game.ioe is not None:
        text += f", 3BV/s {game.bbbv_per_second:.2f}, IOE {game.ioe:.2f}"
    return f"{text}."


def count_text(game: ReviewedGame) -> str:
    text = _counted(len(game.guesses), "guess")
    if game.guesses:
        text += f", {game.needless_guesses} needless"
    return f"{text}; {game.guesses_without_total} without the mine total."


def guess_text(number: int, guess: Guess) -> str:
    return f"Guess {number} at {guess.cell}: {odds_text(guess)}. {verdict_text(guess)}"


def odds_text(guess: Guess) -> str:
    return f"{percent(guess.safety)} safe, {ENDINGS[guess.outcome]}"


def verdict_text(guess: Guess) -> str:
    if guess.needless:
        return f"Needless: {guess.best_cell} was provably safe."
    if guess.dead:
        return "Dead guess: no later click could tell."
    if guess.best_cell == guess.cell:
        return "No cell was safer."
    gain = 100 * (guess.best_safety - guess.safety)
    return f"{guess.best_cell} was {gain:.{1 if gain >= 0.1 else 3}f} points safer."


def _counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count} {noun}{'' if count == 1 else plural}"
