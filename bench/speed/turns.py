"""Plays turns in a clone, timing each tool and checking that it did its job."""

from typing import NamedTuple

from .clone import Clone
from .harnesses import payloads
from .scenarios import Scenario
from .shell import BenchmarkError, Sample
from .tools import OURS, PEERS

PROMPT_HOOK = "prompt hook"

Turn = dict[str, Sample]  # by tool, and PROMPT_HOOK


class Series(NamedTuple):
    scenario: str
    description: str
    cold: Turn
    warm: list[Turn]


def play_series(clone: Clone, scenario: Scenario, rounds: int) -> dict[str, Series]:
    """By harness."""
    clone.drop_caches()
    cold, *warm = (_play_round(clone, scenario, number) for number in range(rounds + 1))
    return {
        harness: Series(scenario.name, scenario.description, cold[harness], [turns[harness] for turns in warm])
        for harness in clone.hooks
    }


def _play_round(clone: Clone, scenario: Scenario, number: int) -> dict[str, Turn]:
    """One turn for each harness. The peers run in one of them, and their times stand for all."""
    harnesses = list(clone.hooks)
    host = harnesses[number % len(harnesses)]
    turns = {
        harness: _play_turn(clone, harness, scenario, number * len(harnesses) + index, with_peers=harness == host)
        for index, harness in enumerate(harnesses)
    }
    return {harness: turns[host] | turn for harness, turn in turns.items()}


def _play_turn(clone: Clone, harness: str, scenario: Scenario, number: int, with_peers: bool) -> Turn:
    prompt, stop = payloads(harness, clone.root)
    turn = {PROMPT_HOOK: clone.measure(OURS, clone.hooks[harness].prompt, prompt)}
    commands = [(OURS, clone.hooks[harness].stop)]
    commands += [(name, peer.command) for name, peer in PEERS.items() if with_peers]
    # No tool always runs straight after the edit.
    first = number // len(clone.hooks) % len(commands)
    with clone.edited(scenario.edit(number)):
        for tool, command in commands[first:] + commands[:first]:
            turn[tool] = clone.measure(tool, command, stop)
    for tool, sample in turn.items():
        if fault := _fault(tool, sample, scenario):
            output = sample.stdout + sample.stderr
            raise BenchmarkError(f"{tool} {fault} in a {harness} turn that {scenario.description}\n{output}".strip())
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
