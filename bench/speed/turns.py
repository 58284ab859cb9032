"""Plays turns in a clone, timing each tool and checking that it did its job."""

from typing import NamedTuple

from .clone import Clone
from .scenarios import Scenario
from .shell import BenchmarkError, Sample
from .tools import OURS, PEERS

PROMPT_HOOK = "prompt hook"

Turn = dict[str, Sample]  # by tool, and PROMPT_HOOK where one is installed


class Series(NamedTuple):
    scenario: str
    description: str
    cold: Turn
    warm: list[Turn]


def play_series(clone: Clone, scenario: Scenario, rounds: int) -> Series:
    clone.drop_caches()
    cold, *warm = (_play_turn(clone, scenario, number) for number in range(rounds + 1))
    return Series(scenario.name, scenario.description, cold, warm)


def _play_turn(clone: Clone, scenario: Scenario, number: int) -> Turn:
    prompt, stop = clone.harness.payloads(clone.root)
    turn = {}
    if prompt_command := clone.hooks.get(clone.harness.prompt_event):
        turn[PROMPT_HOOK] = clone.measure(OURS, prompt_command, prompt)
    commands = [(OURS, clone.hooks[clone.harness.stop_event])]
    commands += [(name, peer.command) for name, peer in PEERS.items()]
    first = number % len(commands)  # no tool always runs straight after the edit
    with clone.edited(scenario.edit(number)):
        for tool, command in commands[first:] + commands[:first]:
            turn[tool] = clone.measure(tool, command, stop)
    for tool, sample in turn.items():
        if fault := _fault(tool, sample, scenario):
            output = sample.stdout + sample.stderr
            raise BenchmarkError(f"{tool} {fault} in a turn that {scenario.description}\n{output}".strip())
    return turn


def _fault(tool: str, sample: Sample, scenario: Scenario) -> str | None:
    if tool in PEERS:
        finished = sample.status in PEERS[tool].statuses and "Traceback" not in sample.stderr
        return None if finished else "failed"
    # A hook exits 0 whatever happens, so stderr is the only sign of an error.
    if sample.status or sample.stderr:
        return "failed"
    if tool == OURS and scenario.stale_name:
        return None if scenario.stale_name in sample.stdout else "gave no nudge"
    return None if sample.stdout.strip() in ("", "{}") else "was not silent"
