import pytest

from docs_check.install import skills
from docs_check.install.doctor import examine, remarks
from docs_check.install.project import find_project


def test_doctor_passes_only_once_hooks_are_installed(repo, init):
    done = repo.run("doctor")
    assert (done.returncode, done.stdout) == (1, "No hook is installed. Run: docs-check init\n")
    init(agents=["claude-code", "opencode"])
    done = repo.run("doctor")
    assert done.returncode == 0, done.stdout
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [
        [hook, "live"] for hook in ("claude-code", "opencode", "git")
    ]


def test_one_dead_hook_fails_doctor(repo, init):
    init()
    (repo.root / ".git/hooks/pre-commit").chmod(0o644)
    done = repo.run("doctor")
    assert done.returncode == 1
    assert [" not live " in line for line in done.stdout.splitlines()] == [False, True]


@pytest.mark.parametrize("cause", ["not valid TOML", "DOCS_CHECK_HOOKS=off", "No module named"])
def test_a_cause_that_stops_every_hook_is_named(repo, init, program, monkeypatch, cause):
    init()
    {
        "not valid TOML": lambda: repo.write({"docs-check.toml": "[docs_check"}),
        "DOCS_CHECK_HOOKS=off": lambda: monkeypatch.setenv("DOCS_CHECK_HOOKS", "off"),
        "No module named": lambda: program("echo No module named docs_check >&2; exit 1"),
    }[cause]()
    hooks = examine(find_project(repo.root))
    assert [(health.is_live, cause in health.detail) for health in hooks] == [(False, True)] * 2


def test_an_outdated_entry_and_skill_are_named(repo, init, tmp_path, monkeypatch):
    init()
    hook = repo.root / ".git/hooks/pre-commit"
    hook.write_text(hook.read_text().replace("set +eu", "set +e"))
    (tmp_path / "refresh-docs").mkdir()
    (tmp_path / "refresh-docs/SKILL.md").write_text("newer\n")
    monkeypatch.setattr(skills, "data_folder", lambda _: tmp_path)
    project = find_project(repo.root)
    named = [line.partition(" is out of date")[0] for line in remarks(project, examine(project))]
    assert named == [".claude/skills/refresh-docs/SKILL.md", ".git/hooks/pre-commit"]
