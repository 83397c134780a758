"""step, prob, simulate, multiply, power and spectrum, and the Evolve pane."""

import json
import subprocess
import time
from pathlib import Path

import numpy as np
from harness import BUILD, SCRATCH, header, main, markovlab, row

FAR = "1000000000000000"


def made(family: str, size: int, *options: str) -> Path:
    path = SCRATCH / f"{family}-{size}{''.join(options)}.chain"
    if not path.exists():
        markovlab("new", family, str(size), *options, "--seed=1", "-o", path, runs=1)
    return path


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


def on_screen(mode: str, source: str, *keys: str) -> list[float]:
    command = [
        str(BUILD / "tests/bench/screen"),
        mode,
        f"--pane evolve {source}",
        "at t = 0",
        *keys,
    ]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return [float(word) for word in done.stdout.split()]


def pane() -> None:
    """The Evolve pane at 80x24: the slowest key (target 16 ms) and playing (target 10 kB/s)"""
    keys = "<Right> <Right> <Left> <Down> m w <Tab> k <Right> k v . D h <Enter> f <Right>".split()
    header("chain", "slowest key", "playing", "with a crowd and why", "one walker")
    for name, source in [
        ("weather", "--example weather"),
        ("rabbit", "--example rabbit"),
        ("ring, 10,001 states", str(made("ring", 10_001))),
        ("random, 100,000 states", str(made("random", 100_000))),
    ]:
        rates = (f"{on_screen('play', source, play)[0]:,.0f} B/s" for play in (" ", "mw ", "v "))
        row(name, f"{max(on_screen('keys', source, *keys)):.1f} ms", *rates)


main(simulation, far_steps, sizes, pane)
