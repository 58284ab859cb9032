"""Whose change a finding is, and how often it is told, through the hook command."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.repo import DOCS_CHECK, Repo

FILES = {
    "config.py": "def load_config():\n    return 1\n",
    "users.py": "def list_users():\n    return []\n",
    "README.md": "Call `load_config`.\nCall `list_users`.\n",
}
RENAMED_CONFIG = {"config.py": "def read_config():\n    return 1\n"}
RENAMED_USERS = {"users.py": "def all_users():\n    return []\n"}


class Agent:
    def __init__(self, repo, conversation="one"):
        self.repo = repo
        self.conversation = conversation

    def hook(self, event, **fields):
        payload = {"session_id": self.conversation, "cwd": str(self.repo.root), **fields}
        done = self.repo.run("hook", "claude-code", event, stdin=json.dumps(payload))
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"] if done.stdout else ""

    def prompt(self):
        assert self.hook("prompt", prompt="Go on.") == ""

    def stop(self, **fields):
        return self.hook("stop", **fields)


@pytest.fixture
def agent(repo):
    return Agent(repo.commit(FILES))


def test_the_agent_is_told_the_line_and_the_new_name(agent, repo):
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    assert "- `load_config` was renamed to `read_config` (config.py:1): README.md:1\n" in agent.stop()


def test_with_no_starting_point_the_turn_is_compared_with_head(agent, repo):
    repo.write(RENAMED_CONFIG)
    assert "README.md:1" in agent.stop()


def test_work_that_the_agent_commits_still_counts(agent, repo):
    agent.prompt()
    repo.commit(RENAMED_CONFIG)
    assert "README.md:1" in agent.stop()


def test_the_first_commit_of_a_repository_counts(repo):
    agent = Agent(repo.write(FILES))
    agent.prompt()
    repo.commit(RENAMED_CONFIG)
    assert "README.md:1" in agent.stop()


@pytest.mark.parametrize("commits", [False, True])
def test_what_was_dirty_before_the_turn_is_not_blamed(agent, repo, commits):
    repo.write(RENAMED_CONFIG)
    agent.prompt()
    repo.write({"config.py": RENAMED_CONFIG["config.py"] + "x = 1\n", **RENAMED_USERS})
    if commits:
        repo.commit()
    nudge = agent.stop()
    assert "list_users" in nudge
    assert "load_config" not in nudge


def test_a_name_that_was_never_committed_counts(agent, repo):
    repo.write({"new.py": "def send_mail():\n    pass\n", "GUIDE.md": "Call `send_mail`.\n"})
    agent.prompt()
    repo.write({"new.py": None})
    assert "GUIDE.md:1" in agent.stop()


def test_the_users_edit_between_turns_is_not_blamed(agent, repo):
    agent.prompt()
    assert agent.stop() == ""
    repo.write(RENAMED_CONFIG)
    agent.prompt()
    assert agent.stop() == ""


def test_an_interrupted_turn_is_carried_into_the_next(agent, repo):
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    agent.prompt()
    assert "README.md:1" in agent.stop()


def other_branch(repo, files):
    repo.git("switch", "-qc", "other")
    repo.commit(files)
    repo.git("switch", "-q", "main")


@pytest.mark.parametrize(
    "command",
    [("switch", "other"), ("merge", "--no-ff", "other"), ("pull", ".", "other"), ("reset", "--hard", "other")],
)
def test_what_git_brings_in_is_not_blamed(agent, repo, command):
    other_branch(repo, RENAMED_CONFIG)
    agent.prompt()
    repo.git(*command)
    repo.commit(RENAMED_USERS)
    nudge = agent.stop()
    assert "list_users" in nudge
    assert "load_config" not in nudge


def test_a_commit_survives_a_rebase_onto_other_peoples_work(agent, repo):
    other_branch(repo, RENAMED_CONFIG)
    agent.prompt()
    repo.commit(RENAMED_USERS).git("rebase", "other")
    nudge = agent.stop()
    assert "list_users" in nudge
    assert "load_config" not in nudge


def test_undoing_an_earlier_commit_softly_is_no_change(agent, repo):
    repo.commit(RENAMED_CONFIG)
    agent.prompt()
    repo.git("reset", "--soft", "HEAD~")
    assert agent.stop() == ""


def test_a_merge_in_progress_is_left_alone(agent, repo):
    other_branch(repo, RENAMED_CONFIG)
    agent.prompt()
    repo.git("merge", "--no-ff", "--no-commit", "other")
    assert agent.stop() == ""


def test_work_in_a_worktree_made_during_the_turn_counts(agent, repo, tmp_path):
    agent.prompt()
    repo.git("worktree", "add", "-q", str(tmp_path / "tree"))
    agent.repo = Repo(tmp_path / "tree").commit(RENAMED_CONFIG)
    assert "README.md:1" in agent.stop()


def test_a_turn_is_continued_once_whatever_the_harness_says(agent, repo):
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    assert agent.stop()
    repo.write(RENAMED_USERS)
    assert [agent.stop(stop_hook_active=False), agent.stop(stop_hook_active=False)] == ["", ""]


def test_a_finding_is_told_once_even_after_its_line_moves(agent, repo):
    repo.write(RENAMED_CONFIG)
    assert agent.stop()
    assert agent.stop() == ""
    repo.write({"README.md": "# Title\n\n" + FILES["README.md"], **RENAMED_USERS})
    nudge = agent.stop()
    assert "README.md:4" in nudge
    assert "load_config" not in nudge
    assert "load_config" in Agent(repo, "two").stop()


def test_of_ten_hooks_at_once_one_nudges(agent, repo):
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    with ThreadPoolExecutor(10) as pool:
        assert sum(map(bool, pool.map(lambda _: agent.stop(), range(10)))) == 1


def test_old_conversations_are_forgotten(agent, repo):
    conversations = repo.root / ".git/docs-check/conversations"
    for number in range(60):
        (conversations / str(number)).mkdir(parents=True)
    agent.prompt()
    assert len(list(conversations.iterdir())) == 40


@pytest.mark.parametrize("payload", ["", "[]", "{", "null", "\x00"])
def test_a_bad_payload_is_named_and_lets_the_agent_stop(agent, repo, payload):
    done = repo.write(RENAMED_CONFIG).run("hook", "claude-code", stdin=payload)
    assert (done.returncode, done.stdout) == (0, "")
    assert "no JSON object" in done.stderr


def test_a_payload_with_a_byte_order_mark_on_a_pipe_left_open_is_read(agent, repo):
    repo.write(RENAMED_CONFIG)
    command, pipe = [DOCS_CHECK, "hook", "claude-code"], subprocess.PIPE
    with subprocess.Popen(command, cwd=repo.root, stdin=pipe, stdout=pipe) as hook:
        hook.stdin.write(b'\xef\xbb\xbf{"session_id": "one"}')
        hook.stdin.flush()
        assert b"README.md:1" in hook.stdout.read()


@pytest.mark.parametrize("args", [(), ("--bogus",), ("no-such-agent",), ("claude-code", "stop")])
def test_any_failure_is_one_line_and_exit_code_zero(agent, repo, args):
    done = repo.write({"docs-check.toml": "[docs_check", **RENAMED_CONFIG}).run("hook", *args, stdin="{}")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (0, "", 1)


def test_the_variable_silences_every_hook(agent, repo, monkeypatch):
    monkeypatch.setenv("DOCS_CHECK_HOOKS", "off")
    repo.write(RENAMED_CONFIG).git("add", "-A")
    assert agent.stop() == ""
    assert repo.run("hook", "git").stderr == ""


def test_a_docs_translations_are_named_with_it(agent, repo):
    repo.commit({"README.ja.md": FILES["README.md"]}).write(RENAMED_CONFIG)
    assert ": README.md:1 (and its translations)\n" in agent.stop()
