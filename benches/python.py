"""Times the Python package beside the command, on Dask, and beside PettingZoo's chess.

    cargo build --release
    pip install ".[dask,pettingzoo]" chess pygame
    python benches/python.py target/release/sabretache

It fails if Python costs over 5% more than the command, or Dask over 10% more than one machine.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from distributed import Client
from pettingzoo import AECEnv, make

import sabretache as sb
from sabretache.pettingzoo import env

ROUNDS = 7
DASK_ROUNDS = 3
STEP_SECONDS = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def within(
    limit: float, name: str, rounds: int, base: Callable[[], object], ours: Callable[[], object]
) -> bool:
    """Times the two in turn, each going first as often as it can, and says if ours keeps up."""
    times = []
    for turn in range(rounds):
        order = -1 if turn % 2 else 1
        times.append([seconds(work) for work in (base, ours)[::order]][::order])
    ratios = [second / first for first, second in times]
    first, second = (statistics.median(column) for column in zip(*times, strict=True))
    ratio = statistics.median(ratios)
    spread = f"{min(ratios):.3f} to {max(ratios):.3f}"
    print(f"{name}: {second:.2f} s against {first:.2f} s, {ratio:.3f} times ({spread})")
    return ratio <= limit


def beside_the_command(program: str, general: str, n: int) -> bool:
    words = [
        program,
        "simulate",
        "meeting",
        "-n",
        str(n),
        "--seed",
        "1",
        "--generals",
        general,
        "--json",
    ]
    command = partial(subprocess.check_output, words)
    ours = partial(sb.simulate, "meeting", n, seed=1, generals=general, progress=False)
    assert ours().means == json.loads(command())["means"]
    return within(1.05, f"Python, {n:,} battles under {general}", ROUNDS, command, ours)


def on_dask(client: Client, general: str, sample: int) -> bool:
    run = partial(sb.simulate, "meeting", seed=1, generals=general, keep=False, progress=False)
    n = round(sample * 60 / run(sample).seconds)
    name = f"Dask, {n:,} battles under {general}"
    return within(1.10, name, DASK_ROUNDS, partial(run, n), partial(run, n, client=client))


def steps_a_second(game: AECEnv) -> float:
    """With actions at random, and an observation at each step."""
    random, steps, start = np.random.default_rng(1), 0, time.perf_counter()
    while time.perf_counter() - start < STEP_SECONDS:
        game.reset(seed=steps)
        for _ in game.agent_iter():
            seen, _, is_over, is_cut, _ = game.last()
            if is_over or is_cut:
                break
            game.step(random.choice(np.flatnonzero(seen["action_mask"])))
            steps += 1
    return steps / (time.perf_counter() - start)


def main(program: str) -> bool:
    games = {
        "PettingZoo's chess": make("aec", "classic/chess_v6"),
        "skirmish": env("examples/python/skirmish.toml"),
        "meeting": env("meeting"),
        "waterloo": env("waterloo"),
    }
    rounds = [[steps_a_second(game) for game in games.values()] for _ in range(3)]
    for name, speeds in zip(games, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {statistics.median(speeds):,.0f} steps a second")

    kept = [
        beside_the_command(program, "drill", 30_000),
        beside_the_command(program, "marshal", 3000),
    ]
    with Client(n_workers=os.cpu_count(), threads_per_worker=1, dashboard_address=None) as client:
        kept += [on_dask(client, "drill", 30_000), on_dask(client, "marshal", 3000)]
    return all(kept)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1] if len(sys.argv) > 1 else "target/release/sabretache") else 1)
