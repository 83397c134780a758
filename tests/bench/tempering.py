"""The ladder of Metropolis chains: how often it reads a message, and how soon the pane shows it.

Its temperatures were tuned on War and Peace, so the rows use other books. None of the English ones
is in the counts. MARKOVLAB_PASSAGES sets the runs in a row.
"""

import os

from harness import BUILD, book, header, main, measure, row

RUNS = int(os.environ.get("MARKOVLAB_PASSAGES", 100))
HOLMES = "sherlock-holmes.txt"


def table(*cases: tuple[str, str, int, str, int, str], kind: str = "substitution") -> None:
    header(
        *("Book", "Counts", "Characters", "Gaps", "Proposals", f"Read, of {RUNS}", "Target"),
        *("Median proposals", "Seconds on the screen: 5, 50, 95 %", "In 10 to 25 s"),
    )
    for name, counts, length, gaps, budget, target in cases:
        source = str(book(counts)) if counts.endswith(".txt") else counts
        sizes = (str(length), gaps, str(budget), str(RUNS), kind)
        usage = measure(BUILD / "tests/bench/tempering", book(name), source, *sizes, runs=1)
        right, median, *seconds, timely = usage.output.split()
        row(name, counts, length, gaps, budget, right, target, median, ", ".join(seconds), timely)


def english() -> None:
    """Runs with nine letters in ten right"""
    targets = [
        (250, "spaces", 20_000, "99 %"),
        (250, "none", 50_000, "99 %"),
        (128, "spaces", 50_000, "97 %"),
        (64, "spaces", 300_000, "90 %"),
    ]
    table(*((name, "en", *target) for name in (HOLMES, "alice.txt") for target in targets))


def others() -> None:
    """Other layouts, lengths and languages, and counts from one book"""
    table(
        (HOLMES, "en", 100, "none", 300_000, ""),
        (HOLMES, "en", 128, "symbols", 50_000, ""),
        (HOLMES, "en", 250, "symbols", 20_000, ""),
        (HOLMES, "en", 5000, "spaces", 10_000, ""),
        (HOLMES, "alice.txt", 250, "spaces", 20_000, ""),
        ("da-stuk.txt", "da", 250, "spaces", 20_000, ""),
        ("de-effi-briest.txt", "de", 250, "spaces", 20_000, ""),
        ("ru-kapitanskaya-dochka.txt", "ru", 250, "spaces", 20_000, ""),
    )


def vigenere() -> None:
    """Keywords of 5 to 12 letters"""
    table(*((HOLMES, "en", length, "none", 20_000, "") for length in (100, 250)), kind="vigenere")


def transposition() -> None:
    """Orders of 5 to 12 columns"""
    cases = ((HOLMES, "en", 200, gaps, 5000, "") for gaps in ("none", "spaces"))
    table(*cases, kind="transposition")


def homophonic() -> None:
    """Homophones, in 50 symbols"""
    table((HOLMES, "en", 400, "none", 300_000, ""), kind="homophonic")


main(english, others, vigenere, transposition, homophonic)
