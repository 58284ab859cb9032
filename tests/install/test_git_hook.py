import subprocess
import sys

import pytest

from docs_check.install.plan import Note
from tests.repo import Repo

HOOK = ".git/hooks/pre-commit"
FINDINGS_IN_BLOCK_MODE = 'echo stale >&2; [ "$DOCS_CHECK_GIT_HOOK" = warn ]'


def commit(root):
    done = subprocess.run(["git", "commit", "-qm", "x", "--allow-empty"], cwd=root, capture_output=True, text=True)
    return done.returncode, done.stderr.split()


def write_script(repo, name, text):
    repo.write({name: text})
    (repo.root / name).chmod(0o755)


def notes(plan):
    return " ".join(step.text for step in plan if isinstance(step, Note))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('echo "$@"', (0, ["hook", "git"])),
        (FINDINGS_IN_BLOCK_MODE, (1, ["stale"])),
        ("echo ImportError; exit 1", (0, ["ImportError"])),
        ("exit 2", (0, [])),
    ],
)
def test_only_findings_in_block_mode_stop_a_commit(repo, init, program, body, expected):
    init()
    program(body)
    assert commit(repo.root) == expected


@pytest.mark.parametrize("status", [0, 3])
@pytest.mark.parametrize(
    "script",
    [
        '#!/bin/sh -eu\n[ "${0##*/}" = pre-commit ] && echo theirs\nexit STATUS\n',
        f"#!{sys.executable}\nprint('theirs')\nraise SystemExit(STATUS)\n",
        "echo theirs; exit STATUS",
    ],
    ids=["sh", "python", "no shebang"],
)
def test_an_existing_hook_still_runs_and_decides(repo, init, program, script, status):
    write_script(repo, HOOK, script.replace("STATUS", str(status)))
    init()
    init(force=True)
    program("echo ours; exit 2")
    done = subprocess.run([repo.root / HOOK], cwd=repo.root, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (status, ["ours", "theirs"])


def test_a_linked_hook_is_chained_and_its_target_untouched(repo, init, program):
    write_script(repo, "check.sh", "#!/bin/sh\necho theirs\n")
    (repo.root / HOOK).symlink_to("../../check.sh")
    init(force=True)
    program("echo ours")
    assert commit(repo.root) == (0, ["ours", "theirs"])
    assert (repo.root / "check.sh").read_text() == "#!/bin/sh\necho theirs\n"


def test_a_dead_link_is_not_written_through(repo, init, program):
    (repo.root / HOOK).symlink_to("../../gone.sh")
    init()
    program("echo ours")
    assert commit(repo.root) == (0, ["ours"])
    assert not (repo.root / "gone.sh").exists()


def test_a_hook_that_was_switched_off_stays_off(repo, init, program):
    repo.write({HOOK: "#!/bin/sh\nexit 1\n"})
    init()
    program("echo ours")
    assert commit(repo.root) == (0, ["ours"])


def test_a_dispatcher_that_reads_its_own_name_is_left_alone(repo, init):
    write_script(repo, "dispatch", '#!/bin/sh\nmake "$(basename "$0")"\n')
    (repo.root / HOOK).symlink_to("../../dispatch")
    assert "docs-check hook git" in notes(init())
    assert (repo.root / HOOK).is_symlink()


def test_an_upgrade_renews_our_lines_and_keeps_those_added_since(repo, init):
    init()
    current = (repo.root / HOOK).read_bytes() + b"echo caf\xe9\n"
    repo.write({HOOK: current.replace(b"set +eu", b": older")})
    (repo.root / HOOK).chmod(0o644)
    init()
    assert (repo.root / HOOK).read_bytes() == current
    assert (repo.root / HOOK).stat().st_mode & 0o100


@pytest.mark.parametrize("folder", [".githooks", ".git/hooks"])
def test_the_hook_goes_where_git_looks(repo, init, program, folder):
    repo.git("config", "core.hooksPath", folder)
    init(repo.commit({"src/a.py": ""}).root / "src")
    program("echo ours")
    assert commit(repo.root) == (0, ["ours"])


@pytest.mark.parametrize("folder", ["global hooks", "my repo/global hooks"])
def test_a_global_hooks_folder_is_never_written(repo, init, tmp_path, folder):
    repo.git("config", "--global", "core.hooksPath", str(tmp_path / folder))
    assert "docs-check hook git" in notes(init())
    assert not (tmp_path / folder).exists()


def test_init_in_a_linked_worktree_serves_every_worktree(repo, init, program, tmp_path):
    linked = tmp_path / "other tree"
    repo.commit().git("worktree", "add", "-q", "--detach", str(linked))
    init(linked)
    program("echo ours")
    assert commit(linked) == commit(repo.root) == (0, ["ours"])


def test_init_in_a_submodule_hooks_the_submodule(repo, init, tmp_path):
    library = Repo.create(tmp_path / "library").commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "lib")
    init(repo.root / "lib")
    assert (repo.root / ".git/modules/lib/hooks/pre-commit").exists()
    assert not (repo.root / HOOK).exists()
