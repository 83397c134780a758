"""Ciphers other than a simple substitution, decoded without being told the kind.

Each message is a passage of a book under its own random key, enciphered here and decoded by its
own process. MARKOVLAB_PASSAGES sets how many there are in a cell.
"""

import json
import os
import random
import re
from collections.abc import Callable, Sequence
from functools import cache
from statistics import mean

from harness import book, header, main, markovlab, row

PASSAGES = int(os.environ.get("MARKOVLAB_PASSAGES", 100))
BOOKS = os.environ.get("MARKOVLAB_NOVELS", "war-and-peace.txt sherlock-holmes.txt").split()
LATIN = "abcdefghijklmnopqrstuvwxyz"

Draw = random.Random
Cipher = Callable[[str, Draw], str]


@cache
def prose(name: str) -> str:
    text = book(name).read_text("utf-8").translate(str.maketrans("‘’“”—_", "''\"\"  "))
    return " ".join(text.split())


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def passage(length: int, draw: Draw) -> str:
    """It starts at a word and has that many letters, so it may end inside one."""
    while True:
        text = prose(draw.choice(BOOKS))
        start = text.index(" ", draw.randrange(len(text) - 3 * length - 100)) + 1
        found = re.compile(f"(?:[^A-Za-z]*[A-Za-z]){{{length}}}").match(text, start)
        if found and found[0].isascii():
            return found[0]


def keyed(rule: Callable[[int, int], int], least: int, most: int, always: bool = False) -> Cipher:
    def cipher(text: str, draw: Draw) -> str:
        key = [draw.randrange(26) for _ in range(draw.randint(least, most))]
        out, turn = "", 0
        for sign in text:
            if sign.isalpha():
                new = LATIN[rule(LATIN.index(sign.lower()), key[turn % len(key)]) % 26]
                sign = new.upper() if sign.isupper() else new
            out += sign
            turn += always or sign.isalpha()
        return out

    return cipher


def vigenere(least: int, most: int, always: bool = False) -> Cipher:
    return keyed(lambda plain, key: plain + key, least, most, always)


def porta(plain: int, key: int) -> int:
    return 13 + (plain + key // 2) % 13 if plain < 13 else (plain - key // 2) % 13


def order(least: int, most: int, draw: Draw) -> list[int]:
    width = draw.randint(least, most)
    return draw.sample(range(width), width)


def columns(least: int, most: int, padded: bool = False) -> Cipher:
    def cipher(text: str, draw: Draw) -> str:
        turns = order(least, most, draw)
        width = len(turns)
        text += "x" * (-len(text) % width) * padded
        return "".join(text[column::width] for column in turns)

    return cipher


def blocks(text: str, draw: Draw) -> str:
    turns = order(4, 12, draw)
    starts = range(0, len(text), len(turns))
    return "".join(text[at + turn] for at in starts for turn in turns if at + turn < len(text))


def transpose(text: str, draw: Draw) -> str:
    width = draw.randint(2, len(text) // 3)
    return "".join(text[column::width] for column in range(width))


def rails(text: str, draw: Draw) -> str:
    cycle = 2 * draw.randint(1, 9)
    places = sorted(range(len(text)), key=lambda at: min(at % cycle, -at % cycle))
    return "".join(text[at] for at in places)


def substitute(text: str, draw: Draw) -> str:
    key = "".join(draw.sample(LATIN, 26))
    return text.translate(str.maketrans(LATIN + LATIN.upper(), key + key.upper()))


def affine(text: str, draw: Draw) -> str:
    factor = draw.choice([1, 3, 5, 7, 9, 11, 15, 25])
    return keyed(lambda plain, key: factor * plain + key, 1, 1)(text, draw)


def reverse(text: str, _: Draw) -> str:
    return text[::-1]


def bare(text: str, _: Draw) -> str:
    return letters(text)


def groups(text: str, _: Draw) -> str:
    return " ".join(re.findall(".{1,5}", text.upper()))


def playfair(text: str, draw: Draw) -> str:
    square = draw.sample(LATIN.replace("j", ""), 25)
    out = ""
    for first, second in re.findall(r"(.)((?!\1).)?", text.replace("j", "i")):
        a, b = divmod(square.index(first), 5)
        c, d = divmod(square.index(second or ("q" if first == "x" else "x")), 5)
        cells = [(a, d), (c, b)]
        if a == c or b == d:
            cells = [(y + (b == d), x + (a == c)) for y, x in ((a, b), (c, d))]
        out += "".join(square[y % 5 * 5 + x % 5] for y, x in cells)
    return out


def hill(text: str, draw: Draw) -> str:
    a = b = c = d = 0
    while (a * d - b * c) % 2 == 0 or (a * d - b * c) % 13 == 0:
        a, b, c, d = (draw.randrange(1, 26) for _ in range(4))
    pairs = [(LATIN.index(x), LATIN.index(y)) for x, y in re.findall("(.)(.)", text)]
    return "".join(LATIN[(a * x + b * y) % 26] + LATIN[(c * x + d * y) % 26] for x, y in pairs)


def adfgvx(text: str, draw: Draw) -> str:
    cells = dict(zip(LATIN, draw.sample(range(36), 26)))
    pairs = "".join("adfgvx"[cells[sign] // 6] + "adfgvx"[cells[sign] % 6] for sign in text)
    return columns(5, 9)(pairs, draw)


def autokey(text: str, draw: Draw) -> str:
    key = "".join(draw.choices(LATIN, k=draw.randint(3, 9))) + text
    return "".join(LATIN[(LATIN.index(a) + LATIN.index(b)) % 26] for a, b in zip(text, key))


def noise(text: str, draw: Draw) -> str:
    return "".join(draw.choices(LATIN, k=len(text)))


def measure_cell(name: str, length: int, steps: Sequence[Cipher], count: int) -> None:
    draw = Draw(f"{name} {length}")
    shares, seconds, sure, misled = [], [], 0, 0
    for _ in range(count):
        text = plain = passage(length, draw)
        for step in steps:
            text = step(text, draw)
        usage = markovlab("decode", "--json", stdin=text + "\n", runs=1)
        answer = json.loads(usage.output)
        right = sum(a == b for a, b in zip(letters(plain), letters(answer["plaintext"])))
        shares.append(1 - right / length)
        seconds.append(usage.seconds)
        sure += answer["confident"]
        misled += answer["confident"] and shares[-1] > 0.1
    read = sum(share <= 0.1 for share in shares)
    row(
        f"{name}, {length}",
        f"{read} of {count}",
        f"{100 * mean(shares):.2f} %",
        f"{sure}",
        f"{misled}",
        f"{mean(seconds):.3f} s",
        f"{max(seconds):.3f} s",
    )


def measure_cells(cells: Sequence[tuple[str, int, Sequence[Cipher]]], count: int) -> None:
    header("Cipher, letters", "Read", "Wrong", "Confident", "but wrong", "Mean CPU", "Most")
    for name, length, steps in cells:
        measure_cell(name, length, steps, max(count, 1))


def targets() -> None:
    """Vigenère with keys of 5 to 12 letters, and columns 5 to 12 wide"""
    keywords, grids = [bare, vigenere(5, 12)], [bare, columns(5, 12)]
    measure_cells(
        [("Vigenère", length, keywords) for length in (60, 100, 200)]
        + [("columns", length, grids) for length in (100, 200)],
        PASSAGES,
    )


def forms() -> None:
    """Long messages of every form"""
    ciphers: dict[str, list[Cipher]] = {
        "Vigenère up to 30": [bare, vigenere(2, 30), groups],
        "Vigenère with spaces": [vigenere(2, 30)],
        "Vigenère over spaces": [vigenere(2, 30, True)],
        "Vigenère, then reversed": [vigenere(2, 15), reverse],
        "reversed, then Beaufort": [bare, reverse, keyed(lambda p, k: k - p, 2, 15), groups],
        "Porta": [bare, keyed(porta, 2, 30), groups],
        "reversed substitution": [substitute, reverse],
        "blocks": [bare, blocks, groups],
        "blocks with spaces": [blocks],
        "reversed, then blocks": [bare, reverse, blocks, groups],
        "columns up to 20": [bare, columns(2, 20), groups],
        "padded columns": [bare, columns(4, 15, True), groups],
        "columns with spaces": [columns(4, 12)],
        "reversed, then columns": [bare, reverse, columns(4, 12), groups],
        "columns, then reversed": [bare, columns(4, 12), reverse, groups],
        "transpose": [bare, transpose, groups],
        "rail fence": [bare, rails, groups],
        "rail fence with spaces": [rails],
        "affine columns": [bare, affine, columns(4, 12), groups],
        "substituted blocks": [bare, substitute, blocks, groups],
        "substituted columns": [bare, substitute, columns(4, 10), groups],
        "substituted transpose": [bare, substitute, transpose, groups],
        "substituted rail fence": [bare, substitute, rails, groups],
    }
    measure_cells([(name, 800, steps) for name, steps in ciphers.items()], PASSAGES // 10)


def doubts() -> None:
    """Other ciphers, and messages that are too short: none may be confident but wrong"""
    others: dict[str, list[Cipher]] = {
        "Playfair": [bare, playfair],
        "Hill": [bare, hill],
        "ADFGVX": [bare, adfgvx],
        "autokey": [bare, autokey],
        "mixed Vigenère": [bare, substitute, vigenere(3, 9)],
        "columns twice": [bare, columns(5, 9), columns(5, 9)],
        "random": [bare, noise],
    }
    brief: dict[str, list[Cipher]] = {
        "Vigenère": [bare, vigenere(2, 12)],
        "Vigenère with spaces": [vigenere(2, 12)],
        "columns": [bare, columns(3, 12)],
        "blocks with spaces": [blocks],
    }
    measure_cells(
        [(name, length, steps) for name, steps in others.items() for length in (50, 600)]
        + [(name, length, steps) for name, steps in brief.items() for length in (20, 40)],
        PASSAGES // 10,
    )


if __name__ == "__main__":
    main(targets, forms, doubts)
