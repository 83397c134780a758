"""Reading and exporting chains."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import SCRATCH, header, main, markovlab, row


def dense(states: int) -> Path:
    matrix = np.random.default_rng(1).random((states, states))
    path = SCRATCH / "dense.csv"
    np.savetxt(path, matrix / matrix.sum(axis=1, keepdims=True), delimiter=",", fmt="%.17g")
    return path


def edges(states: int) -> Path:
    """Four weighted edges a state, in random order."""
    random = np.random.default_rng(1)
    weights = random.random((states, 4))
    weights /= weights.sum(axis=1, keepdims=True)
    sources = np.repeat(np.arange(states), 4)
    table = np.column_stack([sources, random.integers(states, size=4 * states), weights.ravel()])
    path = SCRATCH / "edges.txt"
    np.savetxt(path, random.permutation(table), fmt="%d %d %.17g")
    return path


def statements(states: int) -> Path:
    path = SCRATCH / "ring.chain"
    lines = (f"s{i} -> s{i} *\ns{i} -> s{(i + 1) % states} 1/3\n" for i in range(states))
    path.write_text("".join(lines))
    return path


def numpy_reading(path: Path) -> str:
    if path.suffix == ".chain":
        return ""
    began = time.process_time()
    np.loadtxt(path, delimiter="," if path.suffix == ".csv" else None)
    return f"{(time.process_time() - began) * 1000:,.1f} ms"


def reading() -> None:
    """Reading and checking a chain, measured as prob of a path of one state"""
    header("file", "states", "MB", "markovlab, with start-up", "numpy.loadtxt alone")
    inputs: list[tuple[Callable[[int], Path], str, list[int]]] = [
        (dense, "1", [10, 500, 1_500]),
        (edges, "1", [10, 90_000, 900_000]),
        (statements, "s1", [10, 100_000, 1_000_000]),
    ]
    for write, state, sizes in inputs:
        for states in sizes:
            path = write(states)
            megabytes = f"{path.stat().st_size / 1e6:.1f}"
            ours = markovlab("prob", path, state)
            row(path.name, f"{states:,}", megabytes, ours, numpy_reading(path))


def export() -> None:
    """export of a dense chain"""
    sizes = [6, 60, 190]
    header("format", *(f"{states} states" for states in sizes))
    for form in ["chain", "csv", "latex", "mtx"]:
        row(form, *(markovlab("export", dense(states), "--to", form) for states in sizes))


if __name__ == "__main__":
    main(reading, export)
