"""`docs-check bench compare` with real agent programs, and a scripted model that answers from what it was given."""

import json
import re

import pytest

from tests.programs.model.script import Reply

pytestmark = [
    pytest.mark.programs,
    pytest.mark.parametrize("agent", ["claude-code", "codex", "opencode"], indirect=True),
]

SIZES = {"red": 17, "green": 23, "blue": 31}
SUITE = [
    {"id": name, "question": f"How large is the {name} pool?", "ground_truth": str(size), "expect": [str(size)]}
    for name, size in SIZES.items()
]
RIGHT = "".join(f"The {name} pool holds {size}.\n" for name, size in SIZES.items())
WRONG = "".join(f"The {name} pool holds 5.\n" for name in SIZES)


def answer(request):
    asked = re.search(r"How large is the (\w+) pool", request.text)
    told = asked and re.search(rf"The {asked[1]} pool holds (\d+)", request.text)
    return Reply(f"It holds {told[1]}." if told else "I cannot tell.")


def compare(rig, script, path, before, after):
    rig.repo.commit({path: before, ".docs-check/suites/pools.json": json.dumps(SUITE)}).write({path: after})
    flags = ["--agent", rig.agent.name, "--repeats=2", "--jobs=2", "--fail-on=regressed", "--format=json"]
    run = rig.run(["docs-check", "bench", "compare", *flags], script, time_limit=400)
    assert run.stdout, run.stderr
    found = json.loads(run.stdout)
    assert found["errors"] == 0
    return run.returncode, found


def test_a_helpful_edit_to_a_readme_that_the_agent_opens_is_improved(rig, agent):
    def read_then_answer(request):
        return agent.read("README.md") if request.tools and not request.replies_so_far else answer(request)

    code, found = compare(rig, read_then_answer, "README.md", WRONG, RIGHT)
    assert (code, found["accuracy"]["verdict"]) == (0, "improved")
    [readme] = found["docs"]
    assert (readme["is_loaded"], readme["before"] + readme["after"]) == (False, found["overall"]["answered"])


def test_a_harmful_edit_to_a_loaded_file_is_regressed(rig):
    code, found = compare(rig, answer, "AGENTS.md", RIGHT, WRONG)
    assert (code, found["accuracy"]["verdict"], found["docs"][0]["is_loaded"]) == (1, "regressed", True)


def test_a_neutral_edit_is_neither(rig):
    code, found = compare(rig, answer, "AGENTS.md", RIGHT, f"# Pools\n\n{RIGHT}")
    assert (code, found["accuracy"]["before"], found["accuracy"]["after"]) == (0, 1, 1)
    assert {found["accuracy"]["verdict"], found["cost"]["verdict"]} <= {"inconclusive", "unchanged"}
