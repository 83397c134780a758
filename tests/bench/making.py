"""rank beside SciPy, and the commands that make chains."""

import io
import json
import time
from pathlib import Path

import numpy as np
from harness import SCRATCH, Skip, header, main, markovlab, row
from numpy.typing import NDArray
from scipy import sparse

Vector = NDArray[np.float64]


def write_links(pages: int, skew: float) -> Path:
    """Write five links a page, in random order; with a skew above 1 a few pages get most."""
    random = np.random.default_rng(1)
    sources = random.integers(pages, size=5 * pages)
    targets = random.permutation(pages)[(random.random(5 * pages) ** skew * pages).astype(int)]
    path = SCRATCH / "links.txt"
    np.savetxt(path, np.column_stack([sources, targets]), fmt="%d")
    return path


def scipy_rank(path: Path, tolerance: float, min_steps: int = 0) -> Vector:
    """Power iteration. The peer is spared the names: it takes the numbers as indices."""
    links = np.loadtxt(path, dtype=np.int32)
    size = int(links.max()) + 1
    present = np.zeros(size)
    present[links.ravel()] = 1
    jump = present / present.sum()
    degree = np.bincount(links[:, 0], minlength=size)
    entries = (0.85 / degree[links[:, 0]], (links[:, 1], links[:, 0]))
    matrix = sparse.csr_matrix(entries, shape=(size, size))
    rank: Vector = jump
    while True:
        following = matrix @ rank
        following += (1 - following.sum()) * jump
        change = np.abs(following - rank).sum()
        rank = following
        min_steps -= 1
        if change < tolerance and min_steps <= 0:
            return rank


def scipy_seconds(path: Path) -> float:
    began = time.process_time()
    io.StringIO().write(json.dumps({"rank": scipy_rank(path, 1e-10).tolist()}))
    return time.process_time() - began


def rank() -> None:
    """rank, from file to JSON"""
    header("pages", "links", "markovlab", "SciPy", "ratio", "worst relative error")
    for pages, skew in [(2_000, 1), (200_000, 1), (200_000, 3), (2_000_000, 3)]:
        path = write_links(pages, skew)
        runs = 1 if pages > 200_000 else 5
        ours = markovlab("rank", path, "--json", runs=runs)
        peer = sorted(scipy_seconds(path) for _ in range(runs))[runs // 2]
        result = json.loads(ours.output)
        truth = scipy_rank(path, 1e-13, min_steps=200)[np.array(result["states"], dtype=int)]
        error = np.abs(np.array(result["rank"]) / truth - 1).max()
        links = f"{5 * pages:,} {'skewed' if skew > 1 else 'even'}"
        ratio = f"{peer / ours.seconds:.1f}"
        row(f"{pages:,}", links, ours, f"{peer * 1000:,.0f} ms", ratio, f"{error:.0e}")


def new() -> None:
    """new"""
    header("family", "small", "usual", "ten times that")
    for family, *sizes in [
        ("ring", "10", "100000", "1000000"),
        ("grid", "3", "316", "1000"),
        ("ehrenfest", "10", "100000", "1000000"),
        ("snakes", "100", "100000", "1000000"),
        ("random", "10", "100000", "1000000"),
        ("wright-fisher", "10", "316", "1000"),
    ]:
        row(family, *(f"{n}: {markovlab('new', family, n, runs=1)}" for n in sizes))


def derive() -> None:
    """metropolis, reverse and lump, on a ring"""
    header("states", "metropolis", "reverse", "lump")
    for size in [10, 20_000, 200_000]:
        markovlab("new", "ring", str(size), "-o", "ring.chain", runs=1)
        (SCRATCH / "weights").write_text(" ".join(str(i % 7 + 1) for i in range(size)))
        (SCRATCH / "twins.chain").write_text(
            (SCRATCH / "ring.chain").read_text() + "a -> 1 1\nb -> 1 1\n"
        )
        row(
            f"{size:,}",
            markovlab("metropolis", "ring.chain", "--weights-file", "weights"),
            markovlab("reverse", "ring.chain"),
            markovlab("lump", "twins.chain", "a,b"),
        )


def fit() -> None:
    """fit"""
    header("symbols", "order 1", "order 3", "--orders --drift", "prices --changes")
    random = np.random.default_rng(2)
    for size in [1_000, 300_000, 3_000_000]:
        np.savetxt(SCRATCH / "data.txt", random.integers(10, size=(size // 100, 100)), fmt="s%d")
        prices = np.column_stack([np.arange(size), 5000 + random.normal(size=size).cumsum()])
        np.savetxt(SCRATCH / "prices.csv", prices, "%d,%.2f", header="day,close", comments="")
        row(
            f"{size:,}",
            markovlab("fit", "data.txt"),
            markovlab("fit", "data.txt", "--order", "3"),
            markovlab("fit", "data.txt", "--orders", "--drift"),
            markovlab("fit", "prices.csv", "--column", "close", "--changes"),
        )


def log() -> None:
    """fit on a shuffled log of a million rows, beside pandas"""
    try:
        import pandas as pd
    except ImportError as error:
        raise Skip("pandas is not installed") from error
    header("cases", "dates", "markovlab", "pandas", "ratio", "worst error")
    random = np.random.default_rng(3)
    size = 1_000_000
    place = random.permutation(size)
    steps = np.char.add("step", random.integers(12, size=size).astype(str))
    for cases, form in [
        (50_000, "%Y-%m-%d %H:%M:%S"),
        (1, "%Y-%m-%d %H:%M:%S"),
        (300_000, "%Y-%m-%dT%H:%M:%S.%fZ"),
        (10_000, "%Y-%m-%d"),
        (50_000, "%d/%m/%Y %H:%M:%S"),
        (50_000, "%b %d, %Y %I:%M:%S %p"),
    ]:
        names = np.char.add("case", (place % cases).astype(str))
        seconds = 1_700_000_000 + (37 * place if "%M" in form else 86_400 * (place // cases))
        stamps = pd.to_datetime(seconds, unit="s").strftime(form)
        path = SCRATCH / "log.csv"
        pd.DataFrame({"case": names, "timestamp": stamps, "step": steps}).to_csv(path, index=False)
        ours = markovlab("fit", path, "--column", "step", "--by", "case", "--json")

        began = time.process_time()
        table = pd.read_csv(path)
        iso = form.startswith("%Y")  # pandas is told any other format, or it takes a minute
        table["timestamp"] = pd.to_datetime(table["timestamp"], format=None if iso else form)
        table = table.sort_values(["case", "timestamp"])
        following = table.groupby("case")["step"].shift(-1)
        truth = pd.crosstab(table["step"], following, normalize="index")
        peer = time.process_time() - began

        result = json.loads(ours.output)
        matrix = truth.loc[result["states"], result["states"]].to_numpy()
        worst = np.abs(matrix - result["matrix"]).max()
        ratio = f"{peer / ours.seconds:.1f}"
        row(f"{cases:,}", stamps[0], ours, f"{peer * 1000:,.0f} ms", ratio, f"{worst:.0e}")


main(rank, new, derive, fit, log)
