"""step, prob, simulate, multiply, power, spectrum and mixing, and the Evolve pane."""

import json
import time
from pathlib import Path

import numpy as np
from harness import SCRATCH, header, made, main, markovlab, row

FAR = "1000000000000000"


def dense(size: int) -> Path:
    weights = np.random.default_rng(size).random((size, size))
    path = SCRATCH / f"dense-{size}.csv"
    np.savetxt(path, weights / weights.sum(axis=1, keepdims=True), delimiter=",", fmt="%.17g")
    return path


def simulation() -> None:
    """Simulated steps a second (the target on a small chain is 100 million)"""
    header("chain", "steps", "whole process", "million steps a second")
    for name, source, steps in [
        ("weather", "--example=weather", 200_000_000),
        ("rabbit", "--example=rabbit", 200_000_000),
        ("random, 10,000 states", str(made("random", 10_000)), 50_000_000),
        ("random, 100,000 states", str(made("random", 100_000)), 20_000_000),
    ]:
        usage = markovlab("simulate", source, "-n", str(steps), "--seed=1")
        row(name, f"{steps:,}", usage, f"{steps / usage.seconds / 1e6:.0f}")


def far_steps() -> None:
    """10^15 steps of a dense chain, beside NumPy's loadtxt and matrix_power"""
    header("states", "markovlab", "its sum - 1", "NumPy", "its sum - 1")
    for size in (5, 150, 1500):
        path = dense(size)
        usage = markovlab("step", path, "-n", FAR, "--json")
        began = time.process_time()
        peer = np.linalg.matrix_power(np.loadtxt(path, delimiter=","), int(FAR))[0]
        spent = f"{(time.process_time() - began) * 1000:,.1f} ms"
        own = sum(json.loads(usage.output)["distribution"])
        row(f"{size:,}", usage, f"{own - 1:.0e}", spent, f"{peer.sum() - 1:.0e}")


def slow_spectra() -> None:
    """spectrum, mixing time included, of 1,500 states, beside NumPy's eigenvalues alone"""
    header("chain", "markovlab", "NumPy")
    size = 1500
    cycle = np.eye(size) + np.roll(np.eye(size), 1, axis=1)
    thin = 4 * np.eye(size, k=-1) + 2 * np.eye(size, k=1) + np.eye(size, k=2)
    for name, weights in (("lazy-cycle", cycle), ("thin", thin)):
        path = SCRATCH / f"{name}.csv"
        edges = (f"s{a},s{b},{weights[a, b]:g}\n" for a, b in np.argwhere(weights))
        path.write_text("from,to,weight\n" + "".join(edges))
        usage = markovlab("spectrum", path, "--normalize", runs=1)
        began = time.process_time()
        np.linalg.eigvals(weights / weights.sum(axis=1, keepdims=True))
        row(name, usage, f"{(time.process_time() - began) * 1000:,.1f} ms")


def cutoffs() -> None:
    """The distance from the worst start at every step"""
    header("chain", "steps", "whole process")
    for name, path, steps in [
        ("1,000 balls, lazy", made("ehrenfest", 1000, "--stay=0.5"), 10_000),
        ("12 bits", made("hypercube", 12), 200),
        ("16 bits", made("hypercube", 16), 200),
        ("7 cards", made("shuffle", 7), 40),
        ("random, 2,000 states", made("random", 2000), 100),
    ]:
        row(name, f"{steps:,}", markovlab("mixing", path, "-n", str(steps), "--json"))


def sizes() -> None:
    """Each command on a small, a usual and a ten times larger input"""
    header("command", "small", "usual", "ten times")
    for family in ("ring", "random"):
        chains = [made(family, size) for size in (9, 10_001, 100_001)]
        for steps in ("100", FAR):
            usages = (markovlab("step", chain, "-n", steps) for chain in chains)
            row(f"step -n {float(steps):g}, {family} of 9 / 10,001 / 100,001", *usages)
    paths = (markovlab("prob", "--example=weather", "sun " * n) for n in (4, 3000, 30_000))
    row("prob, 4 / 3,000 / 30,000 states long", *paths)
    walks = (
        markovlab("simulate", "--example=rabbit", "--path", "-n", n) for n in ("10", "1e6", "1e7")
    )
    row("simulate --path, 10 / 10^6 / 10^7 steps", *walks)
    tables = [dense(size) for size in (5, 100, 316)]
    shapes = "25 / 10,000 / 99,856 cells"
    row(f"multiply, {shapes}", *(markovlab("multiply", table, table) for table in tables))
    row(f"power 10^15, {shapes}", *(markovlab("power", table, FAR) for table in tables))
    row(f"spectrum, {shapes}", *(markovlab("spectrum", table) for table in tables))


main(simulation, far_steps, slow_spectra, cutoffs, sizes)
