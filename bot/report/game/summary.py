"""Logged games in words."""

from collections.abc import Sequence

from bot.board.patterns import Pattern
from bot.board.record import GameRecord, Mode, Result, Source
from bot.board.replay import UNFINISHED
from bot.board.rules import Level, Rule
from bot.games.log.selection import level_name, local_time
from bot.games.review.reviewed_game import Guess, GuessKind, Loss, Outcome, ReviewedGame
from bot.report.words import percent, printable
from bot.support.language import _, joined, ngettext, sentences

MOST_MISTAKES_LED_WITH = 5

RESULTS = {Result.WON: _("won"), Result.LOST: _("lost"), Result.ABORTED: _("aborted")}
SOURCES = {
    Source.PLAY: _("played"),
    Source.WATCH: _("watched"),
    Source.IMPORT: _("imported"),
    Source.APP: _("in the app"),
}
MODES = {
    Mode.STANDARD: _("standard"),
    Mode.NO_GUESS: _("no-guess mode"),
    Mode.FORGIVING: _("forgiving mode"),
    Mode.KNOWN_BOARD: _("known board"),
    Mode.CHEAT: _("cheat mode"),
    Mode.OTHER: _("other rules"),
}
GUESS_KINDS = {GuessKind.FORCED: _("forced"), GuessKind.EARLY: _("early"), GuessKind.NEEDLESS: _("needless")}
LOSSES = {
    Loss.WRONG_FLAG: _("a wrong flag chorded"),
    Loss.PROVEN_MINE: _("a proven mine clicked"),
    Loss.NEEDLESS_GUESS: _("a needless guess"),
    Loss.POOR_GUESS: _("a poor guess"),
    Loss.BAD_LUCK: _("bad luck"),
    Loss.UNKNOWN: _("a click that was not seen"),
}
PATTERNS = {
    Pattern.SINGLE: _("a single number"),
    Pattern.ONE_ONE: "1-1",
    Pattern.ONE_TWO_ONE: "1-2-1",
    Pattern.ONE_TWO: "1-2",
    Pattern.REDUCTION: _("a reduction"),
    Pattern.PAIR: _("two numbers together"),
    Pattern.CHAIN: _("several numbers together"),
    Pattern.MINE_COUNT: _("the mine count"),
}
ENDINGS = {
    Outcome.SAFE: _("{chance} safe, survived"),
    Outcome.MINE: _("{chance} safe, hit a mine"),
    Outcome.UNSEEN: _("{chance} safe, ending not seen"),
}
_LEVELS = {Level.BEGINNER: _("beginner"), Level.INTERMEDIATE: _("intermediate"), Level.EXPERT: _("expert")}
_RULES = {
    Rule.SAFE: _("safe first click"),
    Rule.OPENING: _("opening first click"),
    Rule.XP: _("xp first click"),
}
_TIMES = {
    Result.WON: _("Won after {seconds:.2f} s and {clicks}."),
    Result.LOST: _("Lost after {seconds:.2f} s and {clicks}."),
    Result.ABORTED: _("Aborted after {seconds:.2f} s and {clicks}: {reason}."),
}
_LOSS_SENTENCES = {
    Loss.WRONG_FLAG: _("Lost to a wrong flag: the chord trusted it, and opened a mine."),
    Loss.PROVEN_MINE: _("Lost by clicking a proven mine."),
    Loss.NEEDLESS_GUESS: _("Lost to a needless guess: playing on would have settled that cell."),
    Loss.POOR_GUESS: _("Lost to a poor guess: a guess was needed, but a clearly better one was there."),
    Loss.BAD_LUCK: _("Lost to bad luck: a guess was needed, and none was clearly better."),
    Loss.UNKNOWN: _("The click that lost the game was not seen."),
}


def level_text(name: str) -> str:
    """`name` is a level's, or a size and a mine total."""
    return next((word for level, word in _LEVELS.items() if level == name), name)


def setting_text(record: GameRecord) -> str:
    """Who played what, and when."""
    board = record.start
    level = level_text(level_name(board.width, board.height, board.mines))
    parts = [
        local_time(record.started)
        if record.dated
        else _("{time} (the file's date)").format(time=local_time(record.started)),
        record.player + (f" ({record.strength})" if record.strength else ""),
        _("{level} demo").format(level=level) if record.demo else level,
    ]
    if record.source is Source.IMPORT:
        parts.append(record.skin)
    else:
        parts += record.skin and _("{skin} skin").format(skin=record.skin), _RULES[record.rule]
    if record.mode is not Mode.STANDARD:
        parts.append(MODES[record.mode])
    if record.hinted:
        parts.append(_("with hints"))
    return printable(joined(filter(None, parts)))


def review_lines(game: ReviewedGame) -> list[str]:
    """The result, what mattered, and a line for each guess."""
    guesses = [f"  {guess_text(number, guess)}" for number, guess in enumerate(game.guesses, 1)]
    return [result_text(game), *lead_lines(game), count_text(game), *guesses]


def lead_lines(game: ReviewedGame, costs: Sequence[float] | None = None) -> list[str]:
    """What mattered: the fatal click, and then the mistakes, the dearest first.

    `costs` has what each guess gave away, where lessons have weighed them all.
    """
    lines, mistakes = list(filter(None, [loss_text(game)])), []
    for number, guess in enumerate(game.guesses, 1):
        cost = costs[number - 1] if costs else guess.given_away
        if guess.outcome is Outcome.MINE:
            fatal = _("The fatal click was guess {number} at {cell}, {chance} safe.")
            told = fatal.format(number=number, cell=guess.cell, chance=percent(guess.safety))
            lines = [sentences(*lines, told, cost_text(cost))]
        elif cost:
            mistakes.append((cost, number, guess))
    for cost, number, guess in sorted(mistakes, key=lambda each: -each[0])[:MOST_MISTAKES_LED_WITH]:
        mistake = (
            _("Guess {number} at {cell} was needless.")
            if guess.needless
            else _("Guess {number} at {cell} was a poor one.")
        )
        lines.append(sentences(mistake.format(number=number, cell=guess.cell), cost_text(cost)))
    return lines


def cost_text(cost: float) -> str:
    """Empty for a guess that gave nothing away."""
    return _("It gave away {share} of the chance of winning.").format(share=percent(cost)) if cost else ""


def result_text(game: ReviewedGame) -> str:
    record = game.record
    clicks = ngettext("{count} click", "{count} clicks", record.clicks).format(count=record.clicks)
    reason = UNFINISHED if record.reason == UNFINISHED.english else record.reason or _("no reason given")
    return sentences(
        _TIMES[record.result].format(
            seconds=record.seconds, clicks=clicks, reason=printable(reason).rstrip(".")
        ),
        _("It was joined midway.") if record.joined_midway else None,
        _speed_text(game),
    )


def count_text(game: ReviewedGame) -> str:
    text = ngettext(
        "{count} guess, {needless} needless, {early} early; {strict} without the mine total.",
        "{count} guesses, {needless} needless, {early} early; {strict} without the mine total.",
        len(game.guesses),
    )
    return (text if game.guesses else _("0 guesses; {strict} without the mine total.")).format(
        count=len(game.guesses),
        needless=game.needless_guesses,
        early=game.early_guesses,
        strict=game.guesses_without_total,
    )


def loss_text(game: ReviewedGame) -> str:
    """Empty unless the game was lost."""
    return _LOSS_SENTENCES[game.loss] if game.loss else ""


def guess_text(number: int, guess: Guess) -> str:
    return sentences(guess_title(number, guess), verdict_text(guess))


def guess_title(number: int, guess: Guess) -> str:
    return _("Guess {number} at {cell}: {odds}.").format(
        number=number, cell=guess.cell, odds=odds_text(guess)
    )


def odds_text(guess: Guess) -> str:
    return ENDINGS[guess.outcome].format(chance=percent(guess.safety))


def verdict_text(guess: Guess) -> str:
    if guess.needless and guess.safety == 0:
        return _("Needless: it was provably a mine.")
    if guess.needless:
        return _("Needless: {cell} was provably safe, and playing on would have settled it.").format(
            cell=guess.best_cell
        )
    if guess.kind is GuessKind.EARLY:
        return _("Early: safe cells were left, but they would not have settled it.")
    if guess.dead:
        return _("Dead guess: no later click could tell.")
    if guess.best_cell == guess.cell:
        return _("No cell was safer.")
    gain = 100 * (guess.best_safety - guess.safety)
    points = f"{gain:.{1 if gain >= 0.1 else 3}f}"
    return _("{cell} was {points} points safer.").format(cell=guess.best_cell, points=points)


def _speed_text(game: ReviewedGame) -> str | None:
    if game.bbbv is None:
        return None
    part = _("{done} of {whole}").format(done=game.bbbv_done, whole=game.bbbv)
    bbbv = game.bbbv if game.bbbv_done == game.bbbv else part
    if game.bbbv_per_second is None or game.ioe is None:
        return _("3BV {bbbv}.").format(bbbv=bbbv)
    return _("3BV {bbbv}, 3BV/s {speed:.2f}, IOE {ioe:.2f}.").format(
        bbbv=bbbv, speed=game.bbbv_per_second, ioe=game.ioe
    )
