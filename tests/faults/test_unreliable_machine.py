"""After a killed hook, a damaged file, a full disk or a read-only git directory, the next run is right."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

from docs_check.mentions.index import WordIndex
from tests.faults.test_any_input import answers
from tests.repo import DOCS_CHECK
from tests.turn.test_turns import FILES, RENAMED_CONFIG, RENAMED_USERS

# Runs the hook, and kills it just before its Nth step that changes something.
DYING_HOOK = """
import os, sys
from docs_check.__main__ import main
steps = int(sys.argv.pop())
def step(event, args):
    global steps
    writes = event == "open" and args[2] & os.O_CREAT or event in ("os.rename", "os.remove", "sqlite3.connect")
    if writes and ".git" in str(args[0]) or event == "import" and args[0] == "shlex":
        steps -= 1
        if steps < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(step)
main()
"""
DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "another's": lambda data: b'[1, 2, 3, {"state": 4}]',
}


def hook(agent, event, program=(DOCS_CHECK,), extra=(), **options):
    command = [*program, "hook", "claude-code", event, *extra]
    payload = json.dumps({"session_id": agent.conversation, "prompt": "Go on."})
    return subprocess.run(command, cwd=agent.repo.root, input=payload, capture_output=True, text=True, **options)


def state_files(repo):
    return [path for path in (repo.root / ".git/docs-check").rglob("*") if path.is_file()]


@pytest.mark.programs
@pytest.mark.parametrize("event", ["prompt", "stop"])
def test_a_hook_killed_at_any_step_loses_no_finding(agent, repo, event):
    for steps in count():
        shutil.rmtree(repo.root / ".git/docs-check", ignore_errors=True)
        repo.write(FILES | RENAMED_USERS)
        if event == "stop":
            agent.prompt()
            repo.write(RENAMED_CONFIG)
        died = hook(agent, event, [sys.executable, "-c", DYING_HOOK], [str(steps)])
        if died.returncode != -signal.SIGKILL:
            break
        agent.prompt()
        repo.write(RENAMED_CONFIG)
        told = died.stdout + agent.stop()
        assert "README.md:1" in told and "README.md:2" not in told, steps
    assert steps > 3


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_state_leaves_the_next_run_right(agent, repo, damage):
    repo.write(RENAMED_USERS)
    agent.prompt()
    right = answers(repo)
    for path in state_files(repo):
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert answers(repo) == right
    repo.write(RENAMED_CONFIG)
    assert "README.md:1" in agent.stop()


def test_one_wrong_byte_in_the_audits_cache_is_noticed(agent, repo):
    right = answers(repo.commit(RENAMED_CONFIG))
    for path in (repo.root / ".git/docs-check").glob("*.json*"):
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data)
    assert answers(repo) == right


def test_a_copy_that_was_cut_short_is_made_again(agent, repo):
    repo.write({"config.py": "import os\n" + FILES["config.py"]})
    agent.prompt()
    agent.stop()
    (copy,) = [path for path in state_files(repo) if path.name.startswith("copy-")]
    copy.write_text("import os\n")
    agent.prompt()
    repo.write(RENAMED_CONFIG)
    assert "README.md:1" in agent.stop()


def test_a_word_index_that_lost_any_page_gives_the_same_answer(tmp_path):
    docs = {f"{n}.md": " ".join(f"word{n}x{m}" for m in range(100)) for n in range(40)}
    words = [f"word{n}x{m}" for n in range(40) for m in (0, 50, 99)]

    def ask():
        return WordIndex(str(tmp_path), {path: path for path in docs}, docs.get).holding(words)

    right = ask()
    (file,) = tmp_path.iterdir()
    data = file.read_bytes()
    for start in range(0, len(data), 4096):
        for damaged in (data[:start], data[:start] + bytes(4096) + data[start + 4096 :]):
            file.write_bytes(damaged)
            assert ask() == right, start


@pytest.mark.parametrize("room", [0, 5000])
def test_a_full_disk_costs_no_nudge_and_leaves_no_draft(agent, repo, room):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    repo.write({"notes.py": "#" * 10_000})
    assert hook(agent, "prompt", preexec_fn=fill).returncode == 0
    repo.write(RENAMED_CONFIG)
    assert "README.md:1" in hook(agent, "stop", preexec_fn=fill).stdout
    for args, code in [("--all", 1)] if room else [("--all", 1), ("--fix", 2)]:
        assert (
            subprocess.run([DOCS_CHECK, args], cwd=repo.root, capture_output=True, preexec_fn=fill).returncode == code
        )
    assert repo.git("status", "--short").split() == ["M", "config.py", "??", "notes.py"]
    assert not [path for path in state_files(repo) if "draft" in path.name or path.suffix[1:].isdigit()]
    assert [each.reference for each in repo.findings()] == ["load_config"]


@pytest.fixture
def read_only_hook(agent, repo, tmp_path, monkeypatch):
    is_root = os.getuid() == 0
    if is_root and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (repo.root / ".git").chmod(0o555)
    program = ["setpriv", "--bounding-set=-dac_override"] * is_root + [DOCS_CHECK]
    yield lambda event: hook(agent, event, program)
    (repo.root / ".git").chmod(0o755)


def test_with_a_read_only_git_directory_the_turn_is_still_told_once(read_only_hook, repo):
    repo.write(RENAMED_USERS)
    read_only_hook("prompt")
    repo.write(RENAMED_CONFIG)
    told = read_only_hook("stop").stdout
    assert "README.md:1" in told and "README.md:2" not in told
    assert read_only_hook("stop").stdout == ""
    assert not (repo.root / ".git/docs-check").exists()


def test_nothing_is_kept_in_a_temporary_folder_that_others_can_enter(read_only_hook, tmp_path):
    folder = tmp_path / f"docs-check-{os.getuid()}"
    folder.mkdir()
    folder.chmod(0o777)
    assert "is not private" in read_only_hook("prompt").stderr
    assert not list(folder.iterdir())
