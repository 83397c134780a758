"""How often fit's tests of order and drift are wrong, on data whose truth is known."""

from harness import BUILD, main, measure


def alarms() -> None:
    """False alarms (target: at most 5 %) and power"""
    print(measure(BUILD / "tests/bench/alarms", runs=1).output, end="")


main(alarms)
