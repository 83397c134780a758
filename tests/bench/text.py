"""Text models, on War and Peace with every tenth sentence held back."""

import json
import random
import re
import shutil
from functools import cache
from pathlib import Path

from harness import BUILD, SCRATCH, Skip, book, header, main, markovlab, measure, row

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
KENLM_PERPLEXITY = {2: 176.59, 4: 171.86}  # published figures for this division; not run here


def write_lines(name: str, lines: list[str]) -> Path:
    (SCRATCH / name).write_text("".join(line + "\n" for line in lines), "utf-8")
    return SCRATCH / name


@cache
def division() -> tuple[Path, Path]:
    """Return the files to train and to test on: a sentence a line, in small letters."""
    text = book("war-and-peace.txt").read_text("utf-8").lower().replace("’", "'")
    lines = [" ".join(WORD.findall(sentence)) for sentence in re.split(r"(?<=[.!?])\s+", text)]
    lines = [line for line in lines if line]
    kept = [line for number, line in enumerate(lines) if number % 10 != 9]
    return write_lines("train.txt", kept), write_lines("test.txt", lines[9::10])


@cache
def model() -> Path:
    markovlab("train", division()[0], "-o", "book.model", runs=1)
    return SCRATCH / "book.model"


def irstlm(program: str) -> str:
    path = shutil.which(program) or shutil.which(program, path="/usr/lib/irstlm/bin")
    if not path:
        raise Skip("IRSTLM is not installed")
    return path


def with_marks(path: Path) -> Path:
    lines = path.read_text("utf-8").splitlines()
    return write_lines("marked-" + path.name, [f"<s> {line} </s>" for line in lines])


def perplexity() -> None:
    """Perplexity of known words under Kneser-Ney"""
    header("order", "markovlab", "KenLM", "with unknown words", "unknown")
    for order, theirs in KENLM_PERPLEXITY.items():
        score = json.loads(markovlab("score", *division(), f"--order={order}", "--json").output)
        known, overall = f"{score['perplexity_known']:.2f}", f"{score['perplexity']:.2f}"
        row(order, known, theirs, overall, f"{score['unknown']} of {score['tokens']:,}")


def arpa() -> None:
    """The ARPA export, as IRSTLM reads it"""
    train, test = division()
    written = markovlab("train", train, "-o", "book.arpa")
    ours = json.loads(markovlab("score", train, test, "--json").output)
    # IRSTLM shares the unknown word among --dub minus the known words: make that one word.
    unigrams = re.findall(r"ngram 1=(\d+)", (SCRATCH / "book.arpa").read_text("utf-8"))[0]
    options = f"--eval={with_marks(test)}", f"--dub={int(unigrams) + 1}"
    theirs = measure(irstlm("compile-lm"), "book.arpa", *options, runs=1).output
    header("train and write", "perplexity here", "by compile-lm")
    row(written, f"{ours['perplexity']:.2f}", re.findall(r"PP=(\S+)", theirs)[0])


def training() -> None:
    """Training order 2 and saving it (target: a tenth of IRSTLM's time, and 40 MiB)"""
    train = division()[0]
    options = f"-tr={with_marks(train)}", "-n=3", "-lm=ikn", "-ps=no", "-o=peer.arpa"
    peer = measure(irstlm("tlm"), *options)
    ours = markovlab("train", train, "--smoothing=kneser-ney", "-o", "kn.model", runs=7)
    opened = markovlab("predict", "kn.model", "he said", runs=7)
    header("markovlab", "IRSTLM tlm", "times faster", "then opening, smoothing and predicting")
    row(ours, peer, f"{peer.seconds / ours.seconds:.1f}", opened)


def generating() -> None:
    """Words a second, start-up included (targets: 2 million, and 200,000 with a copy limit)"""
    header("options", "words a second")
    for lines, options in [
        (100_000, ""),
        (20_000, "--max-copy=8"),
        (20_000, "--max-copy=4"),
        (100_000, "--temperature=0.8"),
        (100_000, "--smoothing=kneser-ney"),
        (2_000, "--smoothing=kneser-ney --temperature=0.8"),
        (2_000, "--contain=comet"),
    ]:
        usage = markovlab("generate", model(), "-n", str(lines), "--seed=1", *options.split())
        row(options or "none", f"{len(usage.output.split()) / usage.seconds:,.0f}")


def predicting() -> None:
    """Milliseconds for the ten likeliest words (target: 0.1)"""
    header("smoothing", "mean", "99th percentile")
    for smoothing in "none", "add", "kneser-ney":
        usage = measure(BUILD / "tests/bench/predict", model(), division()[1], smoothing)
        row(smoothing, *usage.output.split())


def made_up(megabytes: int) -> Path:
    """Write the book's sentences with a third of the words replaced, so that grams stay new."""
    sentences = [line.split() for line in division()[0].read_text("utf-8").splitlines()]
    words = [word for sentence in sentences for word in sentence]
    rng = random.Random(megabytes)
    path = SCRATCH / f"{megabytes}.txt"
    size = 0
    with path.open("w", encoding="utf-8") as out:
        while size < megabytes * 10**6:
            line = (rng.choice(words) if rng.random() < 1 / 3 else w for w in rng.choice(sentences))
            size += out.write(" ".join(line) + "\n")
    return path


def sizes() -> None:
    """Each command from a page of text to 100 MB"""
    header("text", "train", "generate", "predict", "score", "score --compare")
    test = division()[1]
    page = write_lines("page.txt", test.read_text("utf-8").splitlines()[100:200])
    for name, text in [("100 sentences", page), *((f"{n} MB", made_up(n)) for n in (1, 10, 100))]:
        runs = 1 if name == "100 MB" else 3
        row(
            name,
            markovlab("train", text, "-o", "sized.model", runs=runs),
            markovlab("generate", "sized.model", runs=runs),
            markovlab("predict", "sized.model", "he said", runs=runs),
            markovlab("score", "sized.model", text, runs=runs),
            markovlab("score", "sized.model", "--compare", "--order=2", runs=runs),
        )


main(perplexity, arpa, training, generating, predicting, sizes)
