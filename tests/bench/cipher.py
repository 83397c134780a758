"""Enciphering, counting letter pairs, the textbook chain and its pane."""

from harness import BUILD, SCRATCH, book, header, main, markovlab, measure, row


def textbook() -> None:
    """The textbook chain, in millions of proposals a second (target: 10)"""
    print(measure(BUILD / "tests/bench/textbook", runs=1).output, end="")


def commands() -> None:
    """encipher and pairs"""
    novel = book("war-and-peace.txt").read_text("utf-8")
    header("Characters", "encipher", "encipher --all-symbols", "pairs")
    for length in (1_000, 300_000, 3_000_000):
        path = SCRATCH / "plain.txt"
        path.write_text(novel[-length:], "utf-8")
        row(
            f"{length:,}",
            markovlab("encipher", path),
            markovlab("encipher", "--all-symbols", path),
            markovlab("pairs", path),
        )


main(textbook, commands)
