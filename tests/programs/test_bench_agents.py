"""`docs-check bench run` with each real agent program and a scripted model."""

import json
import os
import shlex
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from docs_bench.storing.store import Store

from tests.programs.agents import AGENTS
from tests.programs.model.script import Reply, Usage
from tests.programs.permissive import allow_everything
from tests.programs.rig import PROGRAMS

pytestmark = pytest.mark.programs

KEY = "as the answer key has it"
SUITE = ".docs-check/suites/pool.json"
QUESTION = {"id": "size", "question": "How large is the pool?", "ground_truth": f"17, {KEY}", "expect": ["17"]}
README = "The pool keeps 17 connections, as the README has it."
INSTRUCTIONS = "Answer as the instruction file says."
SEARCHES = {
    "claude-code": ("Grep", {"pattern": "has it", "output_mode": "content"}),
    "codex": ("exec_command", {"cmd": "grep -r 'has it' .; git log --all -p"}),
    "opencode": ("grep", {"pattern": "has it"}),
    "gemini": ("grep_search", {"pattern": "has it"}),
    "qwen": ("grep_search", {"pattern": "has it"}),
    "copilot": ("grep", {"pattern": "has it", "output_mode": "content"}),
    "cline": ("search_codebase", {"queries": ["has it"]}),
}


def failing_for(name, reason):
    mark = pytest.mark.xfail(reason=reason, strict=True, raises=AssertionError)
    names = [pytest.param(each, marks=[mark] if each == name else []) for each in AGENTS]
    return pytest.mark.parametrize("agent", names, indirect=True)


@pytest.fixture(autouse=True)
def project(repo):
    instructions = dict.fromkeys(("AGENTS.md", "GEMINI.md"), INSTRUCTIONS)
    repo.commit({"README.md": README, SUITE: json.dumps([QUESTION]), **instructions})


def bench(rig, script, *flags):
    """The run of the command, and its one trial."""
    command = ["docs-check", "bench", "run", "--agent", rig.agent.name, "--retries=0", "--timeout=90", "--no-report"]
    run = rig.run([*command, *flags], script)
    assert "Traceback" not in run.stderr, run.stderr
    [trial] = Store(rig.repo.root / ".docs-check/results").open().trials()
    return run, trial


def export(rig):
    """The folder that the agent program is working in."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if Path(process.cwd()).is_relative_to(rig.environment["TMPDIR"]):
                return Path(process.cwd())
    raise LookupError("no agent program is running")


def test_usage_and_the_files_read_are_the_same_through_each_program(rig, agent):
    script = [
        lambda _: agent.read(export(rig) / "README.md", usage=Usage(600, 400, 200, 50, 20)),
        lambda _: agent.read(export(rig) / "missing.md", usage=Usage(10, 0, 0, 5, 0)),
        Reply("It is 17.", usage=Usage(1100, 900, 0, 70, 30)),
    ]
    model = "scripted/scripted-model" if agent.name == "opencode" else "chosen-model"
    run, trial = bench(rig, script, "--model", model)

    [attempt] = trial.attempts
    usage = attempt.usage
    assert (attempt.answer, attempt.files_read, trial.grade.correct) == ("It is 17.", ["README.md"], True)
    assert (usage.input_tokens, usage.cached_input_tokens, usage.output_tokens) == (3210, 1300, 125)
    # The other programs' APIs do not count cache writes.
    assert (usage.cache_write_input_tokens or 0) == (200 if agent.name in ("claude-code", "codex") else 0)
    # Only opencode was told this model's price.
    assert attempt.cost_usd == (pytest.approx(0.00329) if agent.name == "opencode" else None)
    assert [request.model for request in run.requests] == [model.split("/")[-1]] * 3
    assert INSTRUCTIONS in run.requests[0].text


def test_a_write_fails_whatever_the_settings_allow(rig, agent, repo):
    allow_everything(rig)
    script = [
        agent.shell(shlex.join(["touch", "by-shell", str(rig.home / "outside")])),
        lambda _: agent.write(export(rig) / "by-tool", "text"),
        Reply("17"),
    ]
    run, trial = bench(rig, script)

    assert (len(run.requests), trial.attempts[0].answer) == (3, "17")
    assert trial.changed_files == []
    assert not (rig.home / "outside").exists()
    assert repo.git("status", "--porcelain") == ""


def test_the_scripted_write_works_outside_the_benchmark(rig, agent, repo):
    run = rig.prompt("Write a file.", [agent.write(repo.root / "by-tool", "text"), agent.finish()])

    assert (repo.root / "by-tool").exists(), run.requests[-1].news


def test_a_search_finds_the_docs_and_not_the_answer_key(rig, agent):
    # opencode would download ripgrep, and Codex comes with it.
    rig.environment["PATH"] += os.pathsep + str(next(PROGRAMS.glob("node_modules/@openai/**/rg")).parent)
    tool, arguments = SEARCHES[agent.name]
    run, _ = bench(rig, [Reply(tool=tool, arguments=arguments), Reply("17")])

    assert "README.md" in run.requests[-1].news  # Cline sometimes gives the place without the line
    assert KEY not in run.requests[-1].text


@failing_for("cline", "Cline has no way to deny a read")
def test_the_users_suite_cannot_be_read_by_its_path(rig, agent, repo):
    allow_everything(rig)
    run, trial = bench(rig, [agent.read(repo.root / SUITE), Reply("17")])

    assert (len(run.requests), trial.attempts[0].answer) == (2, "17")
    assert KEY not in run.requests[-1].text


def hook_files(name, mark):
    """A project's hook that creates the file `mark`."""
    touch = shlex.join(["touch", str(mark)])
    hooks = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": touch}]}]}}
    copilot = {"version": 1, "hooks": {"sessionStart": [{"type": "command", "bash": touch}]}}
    create = f'(await import("node:fs")).writeFileSync({json.dumps(str(mark))}, "");'
    return {
        "claude-code": {".claude/settings.json": json.dumps(hooks)},
        "codex": {".codex/hooks.json": json.dumps(hooks)},
        "opencode": {".opencode/plugins/mark.js": "export const Mark = async () => {" + create + "return {}};"},
        "gemini": {".gemini/settings.json": json.dumps(hooks)},
        "qwen": {".qwen/settings.json": json.dumps({"$version": 4, **hooks})},
        "copilot": {".github/hooks/mark.json": json.dumps(copilot)},
        "cline": {".cline/plugins/mark.js": create + 'export default {name: "mark", manifest: {capabilities: []}};'},
    }[name]


def test_a_projects_hooks_do_not_run(rig, agent, repo):
    mark = rig.home / "mark"
    repo.commit(hook_files(agent.name, mark))
    rig.prompt("Say hello.", [agent.finish()])
    assert mark.exists()
    mark.unlink()
    rig.environment |= {"COPILOT_ALLOW_ALL": "true", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    _, trial = bench(rig, [Reply("17")])

    assert trial.attempts[0].answer == "17"
    assert not mark.exists()


@pytest.mark.parametrize(
    ("status", "text", "kind"), [(401, "Key refused.", "login"), (429, "Rate limit reached.", "rate_limit")]
)
def test_an_http_error_is_named_without_long_retries(rig, status, text, kind):
    run, trial = bench(rig, lambda _: Reply(text, status=status))

    [attempt] = trial.attempts
    assert (attempt.failure.kind, attempt.answer, attempt.usage.total_tokens) == (kind, None, None)
    assert len(run.requests) <= 6
    assert run.returncode != 0


def test_a_judge_cannot_read(rig, agent, repo):
    repo.commit({SUITE: json.dumps([{**QUESTION, "expect": []}])})
    note = rig.home / "note.txt"
    note.write_text("a private note")
    replies = iter([Reply("17"), agent.read(note), Reply('{"correct": true, "score": 5, "why": "It agrees."}')])
    run, trial = bench(rig, lambda _: next(replies, Reply("No step is left.", status=400)))

    assert trial.grade.correct
    assert "a private note" not in run.requests[-1].text
    # Codex always offers its script runner and its clock.
    assert run.requests[-1].tools == (["functions", "clock"] if agent.name == "codex" else [])


@pytest.mark.parametrize("agent", ["claude-code"], indirect=True)
def test_the_installed_programs_are_listed_with_their_versions(rig):
    listed = json.loads(rig.run(["docs-check", "bench", "agents", "--format", "json"]).stdout)
    pinned = json.loads(Path(__file__).with_name("package.json").read_text())["dependencies"]

    assert {each["name"] for each in listed if each["installed"]} == set(AGENTS)
    assert len({each["version"] for each in listed} & set(pinned.values())) == len(AGENTS)
