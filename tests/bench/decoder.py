"""The cipher search: wrong letters, confidence and CPU time, beside the textbook chain.

Each message is a passage of a book under its own random key, decoded by its own process with no
options. MARKOVLAB_PASSAGES sets how many there are in a cell.
"""

import json
import os
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import mean

from harness import book, header, main, markovlab, row

PASSAGES = int(os.environ.get("MARKOVLAB_PASSAGES", 300))
SEED = 2027
LATIN = "abcdefghijklmnopqrstuvwxyz"
ALPHABETS = {
    "en": LATIN,
    "da": LATIN + "æøå",
    "de": LATIN + "äöüß",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
}
BOOKS = {
    "en": ["war-and-peace.txt", "sherlock-holmes.txt", "alice.txt"],
    "da": ["da-stuk.txt", "da-ludvigsbakke.txt"],
    "de": ["de-effi-briest.txt"],
    "ru": ["ru-voina-i-mir-1.txt", "ru-kapitanskaya-dochka.txt"],
}


@dataclass(frozen=True)
class Cell:
    language: str
    length: int
    spaces: bool
    target: float  # per cent of the letters wrong

    def __str__(self) -> str:
        return f"{self.language}, {self.length} {'with' if self.spaces else 'without'} spaces"


CELLS = [
    Cell("en", 32, True, 3),
    Cell("en", 64, True, 0.5),
    Cell("en", 128, True, 0.1),
    Cell("en", 64, False, 1.5),
    Cell("en", 128, False, 0.2),
    Cell("en", 256, False, 0.02),
    Cell("da", 128, True, 1),
    Cell("de", 128, True, 1),
    Cell("ru", 128, True, 1),
]


@cache
def words_of(name: str) -> list[str]:
    text = unicodedata.normalize("NFC", book(name).read_text("utf-8")).lower()
    return re.findall(r"[^\W_]+", re.sub("['‘’]", "", text))


def cut_passages(cell: Cell, count: int) -> list[str]:
    """From each book in turn. A passage starts at a word and may end inside one."""
    draw = random.Random(f"{SEED} {cell}")
    books = BOOKS[cell.language]
    allowed = set(ALPHABETS[cell.language] + " ")
    found: list[str] = []
    while len(found) < count:
        words = words_of(books[len(found) % len(books)])
        start = draw.randrange(len(words) - cell.length)
        end = start + cell.length
        text = (" " * cell.spaces).join(words[start:end])[: cell.length]
        if allowed.issuperset(text) and not text.endswith(" "):
            found.append(text)
    return found


def encipher(plain: str, alphabet: str, draw: random.Random) -> str:
    return plain.translate(str.maketrans(alphabet, "".join(draw.sample(alphabet, len(alphabet)))))


def letters(text: str) -> str:
    return text.replace(" ", "")


def wrong_letters(plain: str, reading: str) -> int:
    return len(letters(plain)) - sum(a == b for a, b in zip(letters(plain), letters(reading)))


def true_score(cell: Cell, plain: str, cipher: str) -> float:
    locks = ",".join(sorted({f"{c}={p}" for c, p in zip(letters(cipher), letters(plain))}))
    options = ("--json", "--language", cell.language, "--lock", locks)
    return float(
        json.loads(markovlab("decode", *options, stdin=cipher, runs=1).output)["log_score"]
    )


def measure_cell(cell: Cell, verdicts: Counter[str]) -> None:
    plains = cut_passages(cell, PASSAGES)
    draw = random.Random(SEED)
    ciphers = [encipher(plain, ALPHABETS[cell.language], draw) for plain in plains]
    usages = [markovlab("decode", "--json", stdin=cipher, runs=1) for cipher in ciphers]
    errors: Counter[str] = Counter()
    for plain, cipher, usage in zip(plains, ciphers, usages):
        answer = json.loads(usage.output)
        wrong = wrong_letters(plain, answer["plaintext"])
        if wrong:
            # The answer is the safest reading, which may score a little below the best one found.
            missed = true_score(cell, plain, cipher) > answer["log_score"] + 1
            errors["search" if missed else "model"] += wrong
        right = wrong * 10 <= len(letters(plain))
        verdicts["confident"] += answer["confident"]
        verdicts["confident and right"] += answer["confident"] and right
        verdicts["long and right"] += cell.length >= 128 and right
        verdicts["long, right, confident"] += cell.length >= 128 and right and answer["confident"]

    options = ("--each-line", "--method", "metropolis", "--language", cell.language, "--seed", "1")
    chain = markovlab("decode", *options, stdin="\n".join(ciphers), runs=1).output.splitlines()
    percent = 100 / sum(len(letters(plain)) for plain in plains)
    row(
        cell,
        f"{errors.total() * percent:.3f} %",
        f"{cell.target} %",
        f"{errors['search'] * percent:.3f} %",
        f"{errors['model'] * percent:.3f} %",
        f"{mean(usage.seconds for usage in usages) * 1000:.0f} ms",
        f"{max(usage.mib for usage in usages):.0f} MiB",
        f"{sum(map(wrong_letters, plains, chain)) * percent:.1f} %",
    )


def accuracy() -> None:
    """Wrong letters: the search's (a better key was missed) and the model's (a wrong key wins)"""
    header("cell", "wrong", "target", "search", "model", "mean CPU", "peak", "textbook chain")
    verdicts: Counter[str] = Counter()
    for cell in CELLS:
        measure_cell(cell, verdicts)
    print(
        f"\n{verdicts['confident and right']} of {verdicts['confident']} confident answers have"
        f" nine letters in ten right (target 99 %). {verdicts['long, right, confident']} of"
        f" {verdicts['long and right']} right answers at 128 or more are confident (target 95 %)."
    )


def random_letters(plain: str, draw: random.Random) -> str:
    return "".join(draw.choices(LATIN, k=len(plain)))


def vigenere(plain: str, draw: random.Random) -> str:
    shifts = draw.sample(range(26), draw.randrange(3, 9))
    return "".join(
        LATIN[(LATIN.index(c) + shifts[i % len(shifts)]) % 26] for i, c in enumerate(plain)
    )


def transposition(plain: str, draw: random.Random) -> str:
    width = draw.randrange(4, 10)
    return "".join(plain[column::width] for column in draw.sample(range(width), width))


def impostors() -> None:
    """Messages of 200 letters that are no substitution, and the reasons given"""
    header("kind", "messages", "confident", "reasons")
    kinds: list[Callable[[str, random.Random], str]] = [random_letters, vigenere, transposition]
    plains = cut_passages(Cell("en", 200, False, 0), max(PASSAGES // 10, 1))
    for kind in kinds:
        draw = random.Random(SEED)
        lines = "\n".join(kind(plain, draw) for plain in plains)
        options = ("--each-line", "--json", "--kind", "substitution")
        output = markovlab("decode", *options, stdin=lines, runs=1).output
        doubts = Counter(json.loads(line)["doubt"] for line in output.splitlines())
        confident = doubts.pop(None, 0)
        reasons = ", ".join(f"{doubt} {count}" for doubt, count in doubts.most_common())
        row(kind.__name__.replace("_", " "), len(plains), confident, reasons)


def sizes() -> None:
    """Long messages (target: 0.3 s at 100,000 characters), and learning a language from a book"""
    header("characters", "with spaces", "without", "scrambled spaces")
    novel = book("war-and-peace.txt")
    text = novel.read_text("utf-8")[20_000:]
    for length in (1_000, 10_000, 100_000, 1_000_000):
        layouts: tuple[list[str], ...] = ([], ["--no-spaces"], ["--all-symbols"])
        options = [("encipher", "--seed", "1", "--language", "en", *layout) for layout in layouts]
        ciphers = [markovlab(*o, stdin=text[: 2 * length], runs=1).output[:length] for o in options]
        row(f"{length:,}", *(markovlab("decode", stdin=cipher) for cipher in ciphers))
    usage = markovlab("decode", "--example", "lighthouse", "--corpus", novel)
    print(f"\nWith --corpus {novel.name}: {usage}.")


if __name__ == "__main__":
    main(accuracy, impostors, sizes)
