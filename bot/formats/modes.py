"""What each program's name or number for a game's mode means."""

from bot.board.record import Mode

# Of .evf and .rmv files.
_NUMBERED = {
    Mode.STANDARD: (0, 3, 4),
    Mode.KNOWN_BOARD: (1,),
    Mode.CHEAT: (2,),
    Mode.NO_GUESS: (5, 6, 14, 15, 16),
    Mode.FORGIVING: (7, 8, 9, 10),
}
# Of RAWVF files and history tables. The first that fits is the one.
_WORDS = {
    Mode.CHEAT: ("cheat", "hinted"),
    Mode.KNOWN_BOARD: ("upk",),
    Mode.FORGIVING: ("lucky", "weak", "blessing", "guessable"),
    Mode.NO_GUESS: ("ng", "no guess", "noguess"),
}
_STANDARD_NAMES = "", "classic", "normal", "standard", "density", "win7"


def mode_numbered(number: int) -> Mode:
    return next((mode for mode, numbers in _NUMBERED.items() if number in numbers), Mode.OTHER)


def mode_named(name: str) -> Mode:
    """
    >>> [str(mode_named(name)) for name in ("Classic", "Classic NG", "Cheat (hinted)", "Eff Boards")]
    ['standard', 'no_guess', 'cheat', 'other']
    """
    plain = " ".join("".join(each if each.isalnum() else " " for each in name.lower()).split())
    fitting = (mode for mode, words in _WORDS.items() if any(f" {word} " in f" {plain} " for word in words))
    return Mode.STANDARD if plain in _STANDARD_NAMES else next(fitting, Mode.OTHER)
