"""Teaches the click planner by self-play, and writes its weights.

python -m scripts.learn_clicks [--boards N] [--seed S] [--no-chords] [--go-on] [--pace 1] [--out FILE]

Each expert board that can be won is played several times, with steps drawn by their scores. A step gains
weight if its play then pressed less often than the others.
"""

import argparse
import json
from pathlib import Path

from bot.solver.clicks.policies import weights_file
from scripts.learn_clicks.descent import first_weights, learn
from scripts.learn_clicks.lessons import SelfPlay


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-chords", dest="chords", action="store_false")
    parser.add_argument("--go-on", action="store_true", help="start from the weights in the file")
    parser.add_argument("--pace", type=float, default=1, help="a factor on the learning rates")
    parser.add_argument("--out", type=Path, help="by default, the file in use")
    options = parser.parse_args()
    file = options.out or weights_file(options.chords)
    start = json.loads(file.read_bytes()) if options.go_on else first_weights()
    for weights in learn(start, SelfPlay(options.chords, options.seed), options.boards, options.pace):
        lines = (f'"{name}": {values.astype(float).round(3).tolist()}' for name, values in weights.items())
        file.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
