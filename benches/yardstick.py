"""Times `meeting` beside OpenSpiel's random backgammon, so that machines can be compared.

pip install open-spiel
python3 benches/yardstick.py target/release/sabretache
"""

import json
import random
import statistics
import subprocess
import sys
import time

import pyspiel

ROUNDS = 5


def battles_a_second(program: str) -> float:
    command = [program, "bench", "-n", "5000", "--threads", "1", "--json"]
    return float(json.loads(subprocess.check_output(command))["speeds"][0]["battles_per_second"])


def playouts_a_second(games: int = 2000) -> float:
    game, dice = pyspiel.load_game("backgammon"), random.Random(1)
    start = time.perf_counter()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                rolls, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(dice.choices(rolls, chances)[0])
            else:
                state.apply_action(dice.choice(state.legal_actions()))
    return games / (time.perf_counter() - start)


def main(program: str) -> None:
    rounds = [(battles_a_second(program), playouts_a_second()) for _ in range(ROUNDS)]
    columns = {
        "battles a second": [battles for battles, _ in rounds],
        "playouts a second": [playouts for _, playouts in rounds],
        "ratio": [battles / playouts for battles, playouts in rounds],
    }
    for name, values in columns.items():
        print(
            f"{name:18} {statistics.median(values):7.1f}  ({min(values):.1f} to {max(values):.1f})"
        )


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "sabretache")
