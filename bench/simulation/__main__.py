"""Prints the tables of docs/compare.md: `python -m simulation [COMPARISONS]`."""

import sys

from simulation.study import calls_at_equal_power, eyeballed, fixed, measure, sequential
from simulation.world import Scenario

NO_EFFECT = {
    **{f"{size}": Scenario(size) for size in (1, 2, 3, 10, 30)},
    **{f"{size}, wild": Scenario(size, is_wild=True) for size in (3, 10, 30)},
    **{f"{size}, 5% of trials lost": Scenario(size, lost=0.05) for size in (3, 10, 30)},
}
EFFECTS = {
    "30, local": Scenario(30, 0.2),
    "30, local, targeted": Scenario(30, 0.2, touched=0.3),
    "30, local, targeted, wild": Scenario(30, 0.2, touched=0.3, is_wild=True),
    "30, local, targeted, 5% of trials lost": Scenario(30, 0.2, touched=0.3, lost=0.05),
    "30, mixed": Scenario(30, 0.4, is_mixed=True),
    "3, all repaired": Scenario(3, 1),
}


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def main(times: int) -> None:
    header("Questions", "False verdicts", "One run, eyeballed", "Coverage", "No verdict", "Calls")
    for name, scenario in NO_EFFECT.items():
        found = measure(scenario, times)
        shares = (found.fired, eyeballed(scenario, times), found.coverage, found.withheld)
        row(name, *(f"{share:.1%}" for share in shares), round(found.calls))

    header("Questions and edit", "Accuracy `improved`", "Coverage", "Calls")
    for name, scenario in EFFECTS.items():
        found = measure(scenario, times // 4)
        row(name, f"{found.power:.0%}", f"{found.coverage:.1%}", round(found.calls))

    header("Questions", "Fixed repeats", "`compare`", "Half of the effect missed", "`compare --all`")
    for size in (30, 100):
        local = Scenario(size, 0.2)
        targeted = local._replace(touched=0.3)
        designs = (
            (local, fixed),
            (targeted, sequential),
            (targeted._replace(found=0.5), sequential),
            (local, sequential),
        )
        row(size, *(round(calls_at_equal_power(scenario, times // 8, design)) for scenario, design in designs))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4000)
