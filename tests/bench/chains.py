"""Solving chains: beside NumPy, SciPy and R markovchain, and on inputs of growing size.

Our figure is the whole process, from file to printed answer. A peer times itself once its
libraries are loaded. No chain here is reversible, since those need no solving.
"""

import json
import math
import random
import shutil
import sys
from pathlib import Path

from harness import SCRATCH, Skip, header, main, markovlab, measure, row

PYTHON_START = """
import os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np, scipy.sparse as sp, scipy.sparse.linalg as spl
began = time.process_time()
"""
PYTHON_END = """
print("\\n".join(map(repr, x.tolist())))
print(time.process_time() - began)
"""
NUMPY_DENSE = """
a = np.loadtxt(sys.argv[1], delimiter=",")
m = a.T - np.eye(len(a))
m[-1] = 1
b = np.zeros(len(a))
b[-1] = 1
x = np.linalg.solve(m, b)
"""
SCIPY_SPARSE = """
edges = np.loadtxt(sys.argv[1])
a = sp.csr_matrix((edges[:, 2], (edges[:, 0].astype(int), edges[:, 1].astype(int))))
m = (sp.identity(a.shape[0]) - a.T).tocsc()
b = -m[1:, 0].toarray().ravel()
x = np.append(1, %s)
x /= x.sum()
"""
SCIPY_DIRECT = SCIPY_SPARSE % 'spl.spsolve(m[1:, 1:], b, permc_spec="MMD_AT_PLUS_A")'
SCIPY_ITERATION = SCIPY_SPARSE % "spl.bicgstab(m[1:, 1:].tocsr(), b, tol=1e-12, atol=0)[0]"
R_SCRIPT = """
suppressMessages(library(markovchain))
began <- proc.time()
a <- as.matrix(read.csv(commandArgs(TRUE)[1], header = FALSE, colClasses = "numeric"))
dimnames(a) <- list(seq_len(nrow(a)), seq_len(nrow(a)))
chain <- new("markovchain", transitionMatrix = a)
cat(sprintf("%%.17g", %s), sep = "\\n")
cat(sum((proc.time() - began)[1:2]), "\\n")
"""


def shares(source: random.Random, count: int) -> list[float]:
    weights = [source.uniform(0.1, 1) for _ in range(count)]
    total = sum(weights)
    return [weight / total for weight in weights]


def dense(size: int) -> Path:
    source = random.Random(size)
    path = SCRATCH / f"dense-{size}.csv"
    lines = (",".join(f"{p:.17g}" for p in shares(source, size)) for _ in range(size))
    path.write_text("\n".join(lines) + "\n")
    return path


def edge_list(name: str, neighbours: list[list[int]]) -> Path:
    source = random.Random(len(neighbours))
    path = SCRATCH / name
    with path.open("w") as file:
        for i, near in enumerate(neighbours):
            file.writelines(f"{i} {j} {p!r}\n" for j, p in zip(near, shares(source, len(near))))
    return path


def grid(side: int) -> Path:
    def near(y: int, x: int) -> list[int]:
        cells = ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x))
        return [v * side + u for v, u in cells if 0 <= v < side and 0 <= u < side]

    return edge_list(f"grid-{side}.txt", [near(y, x) for y in range(side) for x in range(side)])


def mixed(size: int) -> Path:
    source = random.Random(size)
    near = [sorted({(i + 1) % size, *source.sample(range(size), 4)}) for i in range(size)]
    return edge_list(f"mixed-{size}.txt", near)


def counts(size: int, absorbing: int = 0) -> Path:
    """Make a dense chain of short fractions, whose first few states may be absorbing."""
    source = random.Random(size)
    path = SCRATCH / f"counts-{size}.csv"
    with path.open("w") as file:
        for i in range(size):
            cells = [int(i == j) if i < absorbing else source.randint(1, 9) for j in range(size)]
            total = sum(cells)
            print(",".join(f"{cell}/{total}" for cell in cells), file=file)
    return path


def cube(side: int) -> Path:
    def near(i: int) -> list[int]:
        moves = [(stride, way) for stride in (1, side, side * side) for way in (-1, 1)]
        return [i + stride * way for stride, way in moves if 0 <= i // stride % side + way < side]

    return edge_list(f"cube-{side}.txt", [near(i) for i in range(side**3)])


def parts(size: int) -> Path:
    """Make ten well-mixed parts, joined in a ring by links of 1e-12."""
    source, each = random.Random(size), size // 10
    path = SCRATCH / f"parts-{size}.txt"
    with path.open("w") as file:
        for first in range(0, size, each):
            print(first, (first + each + 1) % size, 1e-12, file=file)
            for i in range(each):
                near = {(i + 1) % each, *source.sample(range(each), 3)}
                file.writelines(f"{first + i} {first + j} {1 / len(near)!r}\n" for j in near)
    return path


def star(size: int) -> Path:
    return edge_list(f"star-{size}.txt", [list(range(size)), *([0, i] for i in range(1, size))])


def compare(job: str, ours: list[str | Path], peer: list[str | Path], goal: int) -> None:
    """Time both, and check that they agree. Our states are named by numbers."""
    usage = markovlab(*ours, "--json", runs=7)
    result = json.loads(usage.output)
    found = result["stationary"][0] if "stationary" in result else result["mean"]
    ordered = [x for _, x in sorted(zip(map(int, result["states"]), found)) if x]
    outputs = [[float(x) for x in measure(*peer, runs=1).output.split()] for _ in range(3)]
    *expected, seconds = sorted(outputs, key=lambda output: output[-1])[1]
    assert all(math.isclose(x, y, rel_tol=1e-5) for x, y in zip(ordered, expected, strict=True))
    row(job, usage, f"{seconds * 1000:,.0f} ms", f"{seconds / usage.seconds:.1f}×", f"{goal}×")


def scipy() -> None:
    """Stationary vectors beside NumPy and SciPy"""
    header("Chain", "markovlab", "Peer", "Ratio", "Goal")
    for job, path, script in (
        ("dense, 1,500 states", dense(1500), NUMPY_DENSE),
        ("weighted 300×300 grid", grid(300), SCIPY_DIRECT),
        ("weighted 67×67×67 cube, beside BiCGSTAB", cube(67), SCIPY_ITERATION),
    ):
        program = PYTHON_START + script + PYTHON_END
        compare(job, ["stationary", path], [sys.executable, "-c", program, path], 2)


def markovchain() -> None:
    """A dense chain of 500 states beside R markovchain"""
    if not shutil.which("Rscript"):
        raise Skip("R is not installed")
    path = dense(500)
    header("Question", "markovlab", "R", "Ratio", "Goal")
    for job, command, call in (
        ("stationary vector", "stationary", "steadyStates(chain)"),
        ("hitting times", "hit --target 1", 'meanFirstPassageTime(chain, "1")'),
    ):
        (SCRATCH / "peer.R").write_text(R_SCRIPT % call)
        compare(job, [*command.split(), path], ["Rscript", "peer.R", path], 20)


def sizes() -> None:
    """Each question as the chain grows"""
    questions = [["stationary"], ["analyze"], ["hit", "-t", "2"], ["reward", "-r", "2=1,3=5"]]
    header("Chain", *(question[0] for question in questions))
    for name, path in (
        ("10 states, exact", counts(10)),
        ("60 states, exact", counts(60)),
        ("200 states, exact", counts(200)),
        ("dense, 500 states", dense(500)),
        ("dense, 1,600 states", dense(1600)),
        ("100×100 grid", grid(100)),
        ("316×316 grid", grid(316)),
        ("well mixed, 20,000 states", mixed(20_000)),
        ("well mixed, 200,000 states", mixed(200_000)),
    ):
        row(name, *(markovlab(*question, path, "--json", runs=1) for question in questions))


def fundamental() -> None:
    """The fundamental matrix of a dense chain"""
    header("States", "fundamental")
    for size in (10, 60, 300, 1000):
        row(f"{size:,}", markovlab("fundamental", counts(size, absorbing=2), "--json", runs=1))


def passage() -> None:
    """All mean first-passage times; the goal for 500 dense states is 150 ms"""
    header("Chain", "passage")
    for name, path in (
        ("60 states, exact", counts(60)),
        ("dense, 500 states", dense(500)),
        ("dense, 500 states, 2 absorbing", counts(500, absorbing=2)),
        ("dense, 1,500 states", dense(1500)),
    ):
        row(name, markovlab("passage", path, "--json"))


def growth() -> None:
    """Ten times the states may take twenty times as long"""
    header("Work", "States", "Time", "With ten times the states", "Ratio")
    for job, command, make, size in (
        ("stationary, ten weakly joined parts", ["stationary", "--normalize"], parts, 60_000),
        ("Kemeny's constant of a star", ["analyze", "--kemeny"], star, 2000),
    ):
        small, large = (markovlab(*command, make(n), "--json", runs=1) for n in (size, 10 * size))
        row(job, f"{size:,}", small, large, f"{large.seconds / small.seconds:.1f}×")


if __name__ == "__main__":
    main(scipy, markovchain, sizes, fundamental, passage, growth)
