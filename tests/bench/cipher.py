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


def pane() -> None:
    """The Cipher pane (targets: 10,000 bytes a second, 16 ms a key)"""

    def screen(mode: str, *keys: str) -> list[float]:
        usage = measure(
            BUILD / "tests/bench/screen", mode, "--pane cipher", "attack", *keys, runs=1
        )
        return [float(number) for number in usage.output.split()]

    header("Playing", "Bytes a second, in the first four")
    for name, keys in (("one chain", " "), ("a race", "R "), ("prison", ":example prison<Enter> ")):
        row(name, f"{screen('play', keys)[0]:,.0f}")
    # A chain that has settled once goes on for ever. The first answer is to those commands.
    answers = screen("keys", "<End>:speed max<Enter> ", *"wcx" * 6)[1:]
    print(f"\nThe slowest of {len(answers)} answers to a key, flat out: {max(answers):.1f} ms.")


main(textbook, commands, pane)
