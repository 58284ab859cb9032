"""`prepare`, `capture`, `--pack` and `report`."""

import csv
import json
import sys
import tempfile
from pathlib import Path

import pytest

from tests.repo import Repo

RIGHT, WRONG = "def double(n):\n    return 2 * n\n", "def double(n):\n    return n\n"
TEST = "import unittest, twice\n\nclass Twice(unittest.TestCase):\n    def test_two(self):\n        {}\n"
FILES = {"twice.py": WRONG, "test_twice.py": TEST.format("assert twice.double(2) == 4")}
VERIFY = ("sh", "-c", f"echo x > uv.lock; echo x > left.txt; {sys.executable} -m unittest")
SCRIPT = f"""raise SystemExit("this was run")
PROBLEMS = {{
    "p-1": Problem(identifier="p-1", title="Twice", verify_command={VERIFY!r},
                   task_prompt=("Mend " "it, café."), expected_behavior=("It multiplies.",)),
}}
"""
USAGE = {"type": "result", "result": "Mended.", "modelUsage": {"m": {"inputTokens": 100, "outputTokens": 20}}}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts}


@pytest.fixture
def pack(tmp_path):
    files = {"scripts/pack_tools.py": SCRIPT, "pyproject.toml": "[project]\n"}
    for name, text in (files | {f"p-1/{name}": text for name, text in FILES.items()}).items():
        (tmp_path / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "pack" / name).write_text(text)
    return tmp_path / "pack"


@pytest.fixture
def task(bench):
    def run(*args):
        done = bench("task", *map(str, args), "--format", "json")
        assert done.code == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def workspace(task, pack):
    return Path(task("prepare", "--pack", pack, "--task", "p-1", "--tool", "me")["workspace"])


def evidence(result, name):
    return Path(result["evidence"], name).read_text()


def test_a_problem_fails_untouched_and_passes_mended_and_both_results_stay(task, pack, workspace, project):
    before, status = contents(pack), project.repo.git("status", "--short")
    untouched = task("capture", workspace)
    assert (untouched["passed"], untouched["files"], untouched["checks"]["tests"]["failed"]) == (False, 0, 1)
    for name, text in {"twice.py": RIGHT, "uv.lock": "x", "AGENT_FINAL_ANSWER.md": "Times two."}.items():
        (workspace / name).write_text(text)
    mended = task("capture", workspace, "--pack", pack)
    assert mended["passed"]
    assert evidence(mended, "git-status.txt") == "M  twice.py\n"
    assert "+    return 2 * n" in evidence(mended, "diff.patch")
    assert evidence(mended, "final-answer.md") == "Times two.\n"
    assert evidence(mended, "task-prompt.txt") == workspace.with_name("task-prompt.txt").read_text()
    assert "It multiplies." in evidence(mended, "review-prompt.md")
    assert json.loads(evidence(mended, "usage.json"))["total_tokens"] is None
    assert "\nexit_code=1\n" in evidence(untouched, "verification.txt")
    assert [(row["tool"], row["result"]) for row in task("report")["results"]] == [("me", "fail"), ("me#2", "pass")]
    assert contents(pack) == before
    assert project.repo.git("status", "--short") == status


def test_an_emptied_test_is_caught_though_staged_and_the_workspace_stays(task, workspace):
    Repo(workspace).write({"test_twice.py": TEST.format("pass"), "new.py": "x = 1\n"}).git("add", "test_twice.py")
    before = contents(workspace)
    result = task("capture", workspace)
    assert "emptied" in result["first_cause"]
    assert result["checks"]["tests"]["failed"] == 1
    assert evidence(result, "git-status.txt") == "A  new.py\nM  test_twice.py\n"
    assert contents(workspace) == before


def test_a_run_takes_a_pack_and_leaves_the_same_evidence(task, pack, project):
    task("run", "--pack", pack, "--task", "all", "--tool", "fake")
    (result,) = task("report")["results"]
    assert (result["result"], result["tokens"]) == ("fail", 120)
    assert "FAILED" in evidence(result, "verification.txt")
    assert evidence(result, "final-answer.md") == "17\n"
    assert not list(project.temp.iterdir())


def test_a_workspace_holds_no_answer_and_its_setup_is_not_work(task, project):
    text = 'prompt = "Mend it."\ngood_answer = "SECRET"\nsetup = ["echo x > installed.txt"]\n'
    project.repo.commit({**FILES, ".docs-check/tasks/twice.toml": text})
    workspace = Path(task("prepare", "--task", "twice")["workspace"])
    assert not workspace.is_relative_to(project.repo.root)
    assert b"SECRET" not in b"".join(contents(workspace.parent).values())
    assert "SECRET" not in Repo(workspace).git("log", "--all", "-p")
    assert (workspace / "installed.txt").exists()
    assert task("capture", workspace)["files"] == 0


def test_a_temporary_folder_inside_a_repository_is_refused(bench, pack, project, monkeypatch):
    (inside := project.repo.root / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(inside))
    assert "TMPDIR" in bench("task", "prepare", "--pack", str(pack), "--task", "p-1").stderr
    assert not list(inside.iterdir())


def test_usage_comes_from_the_agents_output_and_unknown_stays_unknown(task, bench, workspace, tmp_path):
    (output := tmp_path / "out").write_bytes(f"\ufeff{json.dumps(USAGE)}\r\n".encode())
    task("capture", workspace)
    result = task("capture", workspace, "--agent", "claude-code", "--output", output)
    assert (result["tokens"], evidence(result, "final-answer.md")) == (120, "Mended.\n")
    assert ["Tokens", "unknown", "120"] in map(str.split, bench("task", "report").stdout.splitlines())
    wrong = bench("task", "capture", str(workspace), "--agent", "codex", "--output", str(output))
    assert (wrong.code, "no output of codex" in wrong.stderr) == (2, True)


def test_a_note_stays_text_in_the_spreadsheet_and_in_markdown(task, bench, workspace, project):
    note = '=SUM(1,2) "é"\n<b>|'
    task("capture", workspace, "--note", note)
    assert r"\<b\>\|" in bench("task", "report", "--format", "markdown").stdout
    path = Path(project.config.results_dir, "results.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["note"], row["tokens"], row["files"], row["tests_failed"]) == (f"'{note}", "", "0", "1")


def test_a_pass_that_changes_how_tests_run_is_suspicious(task, bench, workspace):
    Repo(workspace).write({"twice.py": RIGHT, "conftest.py": "x = 1\n"})
    task("capture", workspace)
    assert "Suspicious passes\n  p-1, me: changed how tests run" in bench("task", "report").stdout


def test_a_script_with_a_mark_and_crlf_lists_the_same(task, pack):
    clean = task("list", "--pack", pack)
    (pack / "scripts/pack_tools.py").write_text(SCRIPT, "utf-8-sig", newline="\r\n")
    assert task("list", "--pack", pack) == clean
    assert clean[0]["prompt"].startswith("Mend it, café.")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PROBLEMS = {", "not valid Python"),
        ("PROBLEMS = load()", "no dictionary"),
        (SCRIPT.replace('"Twice"', "title()"), "must be literals"),
        (SCRIPT.replace('identifier="p-1"', 'identifier="../p-1"'), "identifier"),
        (SCRIPT.replace('identifier="p-1"', 'identifier="p-2"'), "no such folder"),
    ],
)
def test_a_bad_pack_gives_one_message(bench, pack, script, message):
    (pack / "scripts/pack_tools.py").write_text(script)
    done = bench("task", "list", "--pack", str(pack))
    assert (done.code, message in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_nothing_to_capture_or_report_gives_a_message(bench, tmp_path):
    assert "no workspace" in bench("task", "capture", str(tmp_path)).stderr
    assert "no result" in bench("task", "report").stderr
