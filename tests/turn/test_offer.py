import json
import os
import shutil
import subprocess

from tests.turn.test_turns import FILES, RENAMED_CONFIG, RENAMED_USERS, Agent


def test_the_named_command_mends_committed_work_without_being_on_the_path(repo, tmp_path):
    agent = Agent(repo.commit(FILES))
    agent.prompt()
    repo.commit(RENAMED_CONFIG)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    env = os.environ | {"PATH": str(tmp_path / "bin")}
    payload = json.dumps({"session_id": agent.conversation, "cwd": str(repo.root)})
    reply = json.loads(repo.run("hook", "claude-code", "stop", stdin=payload, env=env).stdout)
    command = reply["hookSpecificOutput"]["additionalContext"].split("`")[-2]
    subprocess.run(command, shell=True, cwd=repo.root, env=env, check=True)
    assert (repo.root / "README.md").read_text() == "Call `read_config`.\nCall `list_users`.\n"


def test_fix_is_not_named_when_it_would_mend_earlier_work_too(repo):
    agent = Agent(repo.commit(FILES).write(RENAMED_USERS))
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    nudge = agent.stop()
    assert "read_config" in nudge
    assert "--fix" not in nudge


def test_fix_is_named_beside_earlier_work_that_broke_no_doc(repo):
    agent = Agent(repo.commit(FILES).write({"notes.py": "x = 1\n"}))
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    assert " --fix`" in agent.stop()


def test_fix_is_not_named_when_it_would_leave_work(repo):
    agent = Agent(repo.commit(FILES))
    agent.prompt()
    repo.write({**RENAMED_CONFIG, "users.py": ""})
    nudge = agent.stop()
    assert "read_config" in nudge
    assert "--fix" not in nudge
