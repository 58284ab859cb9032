import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from docs_check.install.launcher import RECORD, agent_command
from tests.repo import DOCS_CHECK


@pytest.fixture(params=["sh", "bash"])
def fire(request, repo, init, tmp_path):
    """Run the installed command as an agent does, with nothing but git on PATH."""
    init(git_hook=False)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))

    def run(start=repo.root, cwd=None, **variables):
        environment = {**os.environ, "PATH": str(tmp_path / "bin"), "CLAUDE_PROJECT_DIR": str(start)}
        command = [shutil.which(request.param), "-c", agent_command("claude-code", "stop")]
        done = subprocess.run(
            command,
            cwd=cwd or start,
            env=environment | variables,
            input="{}\n",
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_init_records_the_running_install(repo, init):
    init()
    assert Path((repo.root / ".git" / RECORD).read_text().removesuffix("\n")).samefile(DOCS_CHECK)


def test_the_recorded_program_gets_the_payload_wherever_the_agent_is(repo, fire, program, tmp_path):
    program('read -r payload; echo "$* $payload"')
    repo.commit({"src/a.py": ""})
    repo.git("worktree", "add", "-q", "--detach", str(tmp_path / "other tree"))
    expected = "hook claude-code stop {}\n"
    assert fire(cwd=repo.root / "src", PATH="") == expected
    assert fire(cwd=tmp_path) == expected
    assert fire(start=repo.root / "src") == expected
    assert fire(start=tmp_path / "other tree") == expected


@pytest.mark.parametrize("failure", ["exit 1", "exit 2", "kill -KILL $$"])
def test_a_failing_program_never_reaches_the_agent_as_an_exit_code(fire, program, failure):
    program(f"echo started; {failure}")
    assert fire() == "started\n"


def test_a_stale_record_gives_way_to_path(fire, program, tmp_path):
    program("echo from PATH").rename(tmp_path / "bin/docs-check")
    assert fire() == "from PATH\n"


def test_a_teammate_without_the_program_gets_one_hint(repo, fire):
    shutil.rmtree(repo.root / ".git/docs-check")
    assert fire(DOCS_CHECK_HOOKS="off") == ""
    assert "Install it" in json.loads(fire())["systemMessage"]
    assert fire() == ""
