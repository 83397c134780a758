"""Homophonic ciphers: wrong letters, confidence and CPU time, with the kind untold.

Each message is a passage of a book without its spaces, under its own random key, decoded by its own
process with no options. A letter has symbols in proportion to its frequency in the books, and each
use picks one at random. MARKOVLAB_PASSAGES sets how many messages there are in a cell, and
MARKOVLAB_CIPHERS names a folder with zodiac-408.txt and beale-2.txt.
"""

import json
import os
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean

from harness import Skip, book, header, main, markovlab, row

PASSAGES = int(os.environ.get("MARKOVLAB_PASSAGES", 100))
SEED = 2027
BOOKS = ["sherlock-holmes.txt", "alice.txt"]

# Letters, symbols, and the target for wrong letters.
CELLS = [(400, 50, "0.4 %"), (300, 60, "4 %"), (150, 40, ""), (760, 180, ""), (2000, 250, "")]


@cache
def letters_of(name: str) -> str:
    return re.sub("[^a-z]", "", book(name).read_text("utf-8").lower())


@cache
def deal(symbols: int) -> list[str]:
    """The letter of each symbol."""
    frequency = Counter("".join(map(letters_of, BOOKS)))
    owned = Counter(frequency.keys())
    while owned.total() < symbols:
        owned[max(owned, key=lambda letter: frequency[letter] / owned[letter])] += 1
    return sorted(owned.elements())


def encipher(plain: str, symbols: int, draw: random.Random) -> str:
    meaning = draw.sample(deal(symbols), symbols)
    numbers = {c: [str(i + 1) for i in range(symbols) if meaning[i] == c] for c in set(plain)}
    return " ".join(draw.choice(numbers[letter]) for letter in plain)


def measure_cell(length: int, symbols: int, target: str) -> None:
    draw = random.Random(f"{SEED} {length} {symbols}")
    shares, seconds = [], []
    confident = misled = 0
    for number in range(PASSAGES):
        text = letters_of(BOOKS[number % len(BOOKS)])
        start = draw.randrange(len(text) - length)
        plain = text[start:][:length]
        usage = markovlab("decode", "--json", stdin=encipher(plain, symbols, draw), runs=1)
        answer = json.loads(usage.output)
        right = sum(a == b for a, b in zip(plain, "".join(answer["plaintext"].split())))
        shares.append(1 - right / length)
        seconds.append(usage.seconds)
        confident += answer["confident"]
        misled += answer["confident"] and shares[-1] > 0.1
    read = sum(share <= 0.1 for share in shares)
    times = f"{mean(seconds):.2f} s", f"{max(seconds):.2f} s"
    row(length, symbols, f"{100 * mean(shares):.2f} %", target, read, confident, misled, *times)


def accuracy() -> None:
    """Homophonic ciphers; a message is read if nine letters in ten are right"""
    verdicts = "read", "confident", "confident and not read"
    header("letters", "symbols", "wrong", "target", *verdicts, "mean CPU", "most CPU")
    for cell in CELLS:
        measure_cell(*cell)


def noise() -> None:
    """Random symbols, which must never be confident"""
    header("letters", "symbols", "messages", "confident", "mean CPU")
    draw = random.Random(SEED)
    for length, symbols, _ in CELLS:
        texts = [
            " ".join(str(draw.randrange(symbols)) for _ in range(length))
            for _ in range(max(PASSAGES // 20, 1))
        ]
        usages = [markovlab("decode", "--json", stdin=text, runs=1) for text in texts]
        confident = sum(json.loads(usage.output)["confident"] for usage in usages)
        row(length, symbols, len(texts), confident, f"{mean(u.seconds for u in usages):.2f} s")


def famous() -> None:
    """Zodiac 408 and the second Beale cipher"""
    header("cipher", "confident", "cost", "opening")
    for name in "zodiac-408.txt", "beale-2.txt":
        path = Path(os.environ.get("MARKOVLAB_CIPHERS", "ciphers"), name).resolve()
        if not path.exists():
            raise Skip(f"{name} is not in the folder MARKOVLAB_CIPHERS")
        usage = markovlab("decode", "--json", path)
        answer = json.loads(usage.output)
        row(name, answer["confident"], usage, " ".join(answer["plaintext"].split()[:12]))


if __name__ == "__main__":
    main(accuracy, noise, famous)
