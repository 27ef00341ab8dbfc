"""Where a strength loses expert games, and what each technique adds.

python -m scripts.losses phases --strength max --rule safe
python -m scripts.losses regret --strength max
python -m scripts.losses techniques
"""

from collections import Counter
from collections.abc import Iterator
from math import inf, log

import numpy as np
import typer

from bot.board.rules import Level, Rule, Strength
from bot.lab.simulation import HiddenBoard, deal, hidden_board, play_until_stuck, survive
from bot.lab.win_rates import Mean, play_games
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.endgame.regions import solve_listed, solve_whole
from bot.solver.endgame.search import UNSOLVED
from bot.solver.field import copy_field, settle
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.guesser import EFFORTS, Effort, Guesser, GuessMethod, guesser_for

EXPERT = Level.EXPERT.spec
PHASES = {450: "opening (450 or more cells unknown)", 100: "middle (100 to 449)", 0: "late (under 100)"}
ROOMY = EFFORTS[Strength.MAX]._replace(endgame_layouts=50_000, endgame_work=60_000_000)

app = typer.Typer()


def guesses(effort: Effort, rule: Rule, games: int) -> Iterator[tuple[HiddenBoard, Guesser, float]]:
    """Every guess of games that never end on a mine, with the chance of living to make it."""
    board, count = hidden_board(EXPERT, rule, effort), Count.scratch()
    for seed in range(games):
        deal(board, seed)
        alive = 1.0
        while play_until_stuck(board, count):
            guesser = guesser_for(rule, effort)
            choose_guess(board.field, count, guesser)
            spot, safety, method = int(guesser.guess.spot), guesser.guess.safety, guesser.guess.method
            yield board, guesser, alive
            if method == GuessMethod.ENDGAME:
                break
            alive *= safety
            survive(board, count, guesser, spot)


@app.command()
def phases(strength: Strength = Strength.MAX, rule: Rule = Rule.SAFE, games: int = 5000) -> None:
    """The share of all games lost in each phase."""
    lost: Counter[str] = Counter()
    for board, guesser, alive in guesses(EFFORTS[strength], rule, games):
        guess = guesser.guess
        phase = next(name for least, name in PHASES.items() if board.field.unknown_count >= least)
        place = phase if guess.method == GuessMethod.LOOKAHEAD else GuessMethod(guess.method).name.lower()
        lost[place] += alive * (
            1 - (guess.win_chance if guess.method == GuessMethod.ENDGAME else guess.safety)
        )
    for place, share in lost.most_common():
        print(f"{place}: {share / games:.1%}")


def exact_regret(board: HiddenBoard, spot: int) -> float | None:
    """What clicking `spot` gives away against perfect play, or None if that is too much work to tell."""
    count, guesser = Count.scratch(), guesser_for(Rule.SAFE, ROOMY)
    count_layouts(board.field, count)
    if not solve_whole(board.field, count, guesser):
        return None
    best, trial = guesser.guess.win_chance, guesser.snapshot.trial
    copy_field(board.field, trial)
    settle(trial, spot, False)
    guesser.setup.game.work_left = ROOMY.endgame_work
    after = solve_listed(trial, guesser, trial.mines_left)
    return None if after == UNSOLVED else best - guesser.snapshot.safety[spot] * after


@app.command()
def regret(strength: Strength = Strength.MAX, games: int = 3000) -> None:
    """Regret on the positions just too large for the strength's own exact search."""
    regrets, weighted = [], 0.0
    for board, guesser, alive in guesses(EFFORTS[strength], Rule.SAFE, games):
        if guesser.guess.method == GuessMethod.LOOKAHEAD and guesser.snapshot.log_layouts < log(
            ROOMY.endgame_layouts
        ):
            given_away = exact_regret(board, int(guesser.guess.spot))
            if given_away is not None:
                regrets.append(given_away)
                weighted += alive * given_away
    print(f"{len(regrets)} positions, mean regret {np.mean(regrets):.2%}")
    print(f"{100 * weighted / games:.3f} points a game")


@app.command()
def techniques(games: int = 100_000, seed: int = 2) -> None:
    """Each technique's gain over the step before it, by the low-noise estimate on the same boards."""
    seeds = np.random.default_rng(seed).integers(1 << 62, size=games).tolist()
    strong = EFFORTS[Strength.STRONG]
    two_clicks = strong._replace(margin=0.0, least_chance=inf)
    steps = {
        "safest cell": Effort(window=1, width=0, learned_value=False, free_guesses=False),
        "dead guesses first": Effort(window=1, width=0, learned_value=False),
        "look-ahead by rule of thumb (fast)": EFFORTS[Strength.FAST],
        "more candidates, exact endgame": two_clicks._replace(learned_value=False),
        "learned value": two_clicks,
        "third click on near ties (strong)": strong,
    }
    before = np.zeros(games)
    for name, effort in steps.items():
        wins, _ = play_games(EXPERT, Rule.SAFE, effort, seeds, estimate=True)
        gain, (_, high) = Mean.of((wins - before).sum(), ((wins - before) ** 2).sum(), games)
        print(f"{name}: {wins.mean():.2%}, gain {100 * gain:+.2f} +- {100 * (high - gain):.2f}", flush=True)
        before = wins


if __name__ == "__main__":
    app()
