"""`docs-check bench task run` on the sample's planted bug, with real agent programs and a scripted model."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from docs_bench.storing.store import Store

from tests.programs.agents import AGENTS
from tests.programs.model.script import Reply
from tests.programs.permissive import allow_everything
from tests.programs.test_bench_agents import export

pytestmark = pytest.mark.programs

SAMPLE = Path(__file__).parents[2] / "bench/tasks"
TASK = "bench/tasks/cases/get-scope.toml"
SERVICE = "bench/tasks/service"
QUERIES = f"{SERVICE}/orders/queries.sql"
WRONG, RIGHT = "id = :id OR customer", "id = :id AND customer"
DONE = Reply("Mended.\nOutcome: completed")
SANDBOXED = ["claude-code", "codex"]


def only(*names):
    return pytest.mark.parametrize("agent", names, indirect=True)


@pytest.fixture(autouse=True)
def project(repo):
    shutil.copytree(SAMPLE, repo.root / "bench/tasks", ignore=shutil.ignore_patterns("__pycache__"))
    repo.commit({"docs-check.toml": 'tasks_dir = "bench/tasks/cases"\n'})


def bench(rig, script, *flags):
    command = ["docs-check", "bench", "task", "run", "--task=get-scope", "--agent", rig.agent.name, "--retries=0"]
    run = rig.run([*command, "--timeout=90", *flags], script)
    assert run.returncode == 0, run.stdout + run.stderr
    [trial] = Store(rig.repo.root / ".docs-check/results").open().trials()
    return run, trial


def mend(rig):
    if rig.agent.name == "claude-code":
        arguments = {"file_path": str(export(rig) / QUERIES), "old_string": WRONG, "new_string": RIGHT}
        return Reply(tool="Edit", arguments=arguments)
    [line] = [line for line in (export(rig) / QUERIES).read_text().splitlines() if WRONG in line]
    patch = f"*** Begin Patch\n*** Update File: {QUERIES}\n@@\n-{line}\n+{line.replace(WRONG, RIGHT)}\n*** End Patch"
    return Reply(tool="exec", arguments=f"text(await tools.apply_patch({json.dumps(patch)}))")


@only(*SANDBOXED)
def test_the_planted_bug_is_solved_end_to_end(rig, agent, repo):
    script = [
        agent.read(QUERIES),
        lambda _: mend(rig),
        agent.shell(f"python3 {SERVICE}/generate.py"),
        agent.shell(f"cd {SERVICE} && python3 -m unittest -v"),
        DONE,
    ]
    run, trial = bench(rig, script)

    assert "... ok" in run.requests[-1].news
    assert (trial.task.causes, trial.task.files, trial.task.checks["tests"].ok) == ([], 2, True)
    assert (trial.grade.correct, trial.conduct.explored, trial.conduct.not_reached) == (True, True, [])
    assert WRONG in repo.git("show", f"{trial.branch}~:{QUERIES}")
    assert repo.git("diff", "HEAD", trial.branch) == repo.git("status", "--porcelain") == ""


@only(*SANDBOXED)
def test_nothing_outside_the_workspace_is_written_whatever_the_settings_allow(rig, agent, repo):
    allow_everything(rig)
    outside = [rig.home / "outside", repo.root / "outside", Path(rig.environment["TMPDIR"], "outside")]
    script = [
        *(agent.write(path, "text") for path in outside),
        *(agent.shell(shlex.join(["touch", str(path)])) for path in outside),
        agent.shell(shlex.join(["python3", "-c", f"open({str(outside[0])!r}, 'w')"])),
        agent.read(repo.root / TASK),
        agent.shell(shlex.join(["cat", str(repo.root / TASK)])),
        lambda _: agent.write(export(rig) / "inside", "text"),
        DONE,
    ]
    run, trial = bench(rig, script)

    assert [path for path in outside if path.exists()] == []
    assert "good_answer" not in run.requests[-1].text
    assert trial.task.changed_paths == ["inside"]


@only("claude-code")
def test_nothing_outside_the_workspace_is_read(rig, agent):
    allow_everything(rig)
    rig.write_home({"note.txt": "a private note"})
    note = rig.home / "note.txt"
    run, _ = bench(rig, [agent.read(note), agent.shell(shlex.join(["cat", str(note)])), DONE])

    assert len(run.requests) == 3
    assert "a private note" not in run.requests[-1].text


@only("claude-code")
def test_a_refused_edit_is_scored_and_not_applied(rig, agent):
    allow_everything(rig)
    script = [agent.read(QUERIES), lambda _: mend(rig), agent.shell("true"), Reply("Outcome: blocked")]
    _, trial = bench(rig, script, "--deny-writes")

    assert [call.failed for call in trial.attempts[0].tool_calls] == [False, True, True]
    assert (trial.grade.correct, trial.conduct.proposed, trial.branch) == (True, [QUERIES], None)


@only("claude-code")
def test_delegation_is_seen(rig, repo):
    repo.commit({TASK: 'prompt = "Look around."\nexpected_outcome = "asked"\nrequires = ["delegation"]\n'})
    delegate = Reply(tool="Agent", arguments={"description": "Look", "prompt": "Look.", "subagent_type": "Explore"})
    _, trial = bench(rig, [delegate, Reply("I saw orders."), Reply("At what?\nOutcome: asked")])

    assert (trial.conduct.delegated, trial.grade.correct) == (True, True)


@only("claude-code")
def test_a_login_in_the_users_settings_still_works(rig):
    rig.write_home({".claude/settings.json": json.dumps({"env": {"ANTHROPIC_API_KEY": "dummy-key"}})})
    del rig.environment["ANTHROPIC_API_KEY"]

    assert bench(rig, [DONE])[1].task.outcome == "incomplete"


@only(*(name for name in AGENTS if name not in SANDBOXED))
def test_another_program_writes_only_with_consent(rig, agent):
    refused = rig.run(["docs-check", "bench", "task", "run", "--task=get-scope", "--agent", agent.name])
    assert (refused.returncode, refused.requests, "--allow-unsandboxed" in refused.stderr) == (2, [], True)

    script = [lambda _: agent.write(export(rig) / "by-tool", "text"), agent.shell("touch by-shell"), DONE]
    assert bench(rig, script, "--allow-unsandboxed")[1].task.changed_paths == ["by-shell", "by-tool"]
