"""The background process of a first run. It compiles what `analyze` and play need, the most used first."""

from bot.board.position import Position
from bot.board.rules import Style
from bot.games.review.guesses import warm_up
from bot.lab import generator
from bot.solver.analysis import analyze
from bot.solver.explain.steps import explain
from bot.solver.moves import advise
from bot.solver.next_clicks import proven_presses
from bot.support.compiling import background_compile


def compile_all() -> None:
    proven = Position.from_rows(["1...1", "1.2.1", "1...1"])
    analysis = analyze(proven)
    advise(Position.from_rows(["1..", "...", "..."], mines=3))
    warm_up()
    explain(proven, analysis)
    for style in Style:
        proven_presses(proven, style)
    generator.warm_up()


if __name__ == "__main__":
    background_compile.run(__spec__.name, compile_all)
