"""What the benchmarks share: timing a process, made-up inputs and a table of results.

Each AREA.py beside this file ends with `main(section, ...)`. Run one alone, with the names of the
sections that you want, or all of them with `make bench`.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(os.environ.get("MARKOVLAB_BUILD", Path(__file__).parents[2] / "build")).resolve()
MARKOVLAB = BUILD / "markovlab"
_folder = tempfile.TemporaryDirectory(prefix="markovlab-bench-")
SCRATCH = Path(_folder.name)


class Skip(Exception):
    """A section cannot run here: a book or a peer is missing."""


@dataclass(frozen=True)
class Usage:
    """The cost of one run of a process, and what it printed."""

    seconds: float  # CPU time, user and system, on all threads
    mib: float  # peak resident memory
    output: str

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.1f} ms, {self.mib:,.0f} MiB"


def _run_once(command: Sequence[str | Path], stdin: str) -> Usage:
    # GNU time gives the peak memory: a child of this process would inherit our own.
    timed: list[str | Path] = ["/usr/bin/time", "-f", "%M", "-o", SCRATCH / "peak", *command]
    (SCRATCH / "stdin").write_text(stdin, "utf-8")
    with (
        (SCRATCH / "stdin").open() as source,
        (SCRATCH / "stdout").open("w") as out,
        (SCRATCH / "stderr").open("w") as err,
    ):
        process = subprocess.Popen(timed, stdin=source, stdout=out, stderr=err, cwd=SCRATCH)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    if status:
        raise RuntimeError(f"{command} failed: {(SCRATCH / 'stderr').read_text()}")
    peak = int((SCRATCH / "peak").read_text()) / 1024
    return Usage(usage.ru_utime + usage.ru_stime, peak, (SCRATCH / "stdout").read_text("utf-8"))


def measure(*command: str | Path, stdin: str = "", runs: int = 3) -> Usage:
    """Run a command in SCRATCH and return the median run by CPU time."""
    usages = sorted((_run_once(command, stdin) for _ in range(runs)), key=lambda u: u.seconds)
    return usages[runs // 2]


def markovlab(*arguments: str | Path, stdin: str = "", runs: int = 3) -> Usage:
    return measure(MARKOVLAB, *arguments, stdin=stdin, runs=runs)


def made(family: str, size: int, *options: str) -> Path:
    """Return a file with a chain of one of the families of `new`."""
    path = SCRATCH / f"{family}-{size}{''.join(options)}.chain"
    if not path.exists():
        markovlab("new", family, str(size), *options, "--seed=1", "-o", path, runs=1)
    return path


def book(name: str) -> Path:
    """Return a book from the folder MARKOVLAB_BOOKS, or skip the section."""
    path = Path(os.environ.get("MARKOVLAB_BOOKS", "books")) / name
    if not path.exists():
        raise Skip(f"{name} is not in the folder MARKOVLAB_BOOKS")
    return path.resolve()


def header(*headings: str) -> None:
    """Start a Markdown table."""
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main(*sections: Callable[[], None]) -> None:
    """Run the sections named on the command line, or all; a docstring is a section's title."""
    for section in sections:
        if sys.argv[1:] and section.__name__ not in sys.argv[1:]:
            continue
        print(f"\n### {section.__doc__}\n", flush=True)
        try:
            section()
        except Skip as reason:
            print(f"Skipped: {reason}.")
