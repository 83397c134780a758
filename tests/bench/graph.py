"""Laying out a chain for the screen, and writing it as a picture."""

import random
from pathlib import Path

from harness import BUILD, SCRATCH, header, main, markovlab, measure, row


def sparse_chain(states: int) -> Path:
    """Write a chain with three edges and a starred self-loop a state."""
    chance = random.Random(states)
    path = SCRATCH / f"sparse-{states}.chain"
    with path.open("w") as out:
        for state in range(states):
            for step in chance.sample(range(1, states), 3):
                print(f"s{state} -> s{(state + step) % states} 0.2", file=out)
            print(f"s{state} -> s{state} *", file=out)
    return path


def layouts() -> None:
    """Layouts of 20 random chains a row: time, and how many are shown in each way"""
    print(measure(BUILD / "tests/bench/layout", runs=1).output, end="")


def maps() -> None:
    """A chain's shape and its map, in milliseconds"""
    print(measure(BUILD / "tests/bench/map", runs=1).output, end="")


def pictures() -> None:
    """Export as a picture"""
    formats = ("dot", "svg", "tikz")
    header("States", *formats)
    for states in (5, 12, 36, 100, 1000):
        chain = sparse_chain(states)
        row(states, *(markovlab("export", chain, "--to", each) for each in formats))


main(layouts, maps, pictures)
