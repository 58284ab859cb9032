import json
import tomllib

import pytest
import yaml

from docs_check.errors import DocsCheckError
from docs_check.install.git_hook import git_hook_health, plan_git_hook, plan_git_hook_removal
from docs_check.install.git_managers.managers import LEFTHOOK
from docs_check.install.launcher import plan_record
from docs_check.install.plan import Note, apply
from docs_check.install.project import find_project

PRE_COMMIT = ".pre-commit-config.yaml"
CONFIGS = [
    (PRE_COMMIT, "# café\nrepos:\n-   repo: meta\n    hooks:\n    -   id: identity  # why\n\n# end\nci:\n    a: 1\n"),
    (PRE_COMMIT, "---\nrepos:\n  - repo: meta\n    hooks:\n      - id: identity\n        exclude: |\n          a\n"),
    (PRE_COMMIT, "repos: []\n"),
    ("lefthook.yml", "# EXAMPLE\n#\n# pre-push:\n"),
    ("lefthook.yml", "pre-push:\n    commands:\n        a:\n            run: x\n# end\n"),
    (".lefthook.yaml", "pre-commit:\n  parallel: true\n  commands:\n    a:\n      run: x # why\n\npre-push: {}\n"),
    (".config/lefthook.yml", "pre-commit:\n  jobs:\n    - run: x\n"),
    ("lefthook.toml", '# why\n[pre-commit.commands.a]\nrun = "x"\n'),
    ("prek.toml", '[[repos]]\nrepo = "builtin"\nhooks = [{ id = "check-toml" }]\n'),
    ("lefthook.yml", "pre-push:\n  commands:\n    a:\n      run: |\n        if a; then\n        \tb\n        fi\n"),
]
SAVED = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "no final newline": lambda text: text.rstrip().encode(),
}


def install(repo):
    project = find_project(repo.root)
    plan = plan_git_hook(project) + plan_record(project)
    apply(plan)
    return " ".join(step.text for step in plan if isinstance(step, Note))


def remove(repo):
    apply(plan_git_hook_removal(find_project(repo.root)))


def health(repo):
    return git_hook_health(find_project(repo.root))


def parsed(path):
    return (tomllib.loads if path.suffix == ".toml" else yaml.safe_load)(path.read_text("utf-8-sig"))


def pretend_installed(repo, command):
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\n{command} run pre-commit\n"})
    (repo.root / ".git/hooks/pre-commit").chmod(0o755)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "text"), CONFIGS)
def test_an_entry_is_added_once_and_removed_without_a_trace(repo, files, name, text, saved):
    before = SAVED[saved](text)
    path = repo.write({name: before}).root / name
    install(repo)
    assert "hook git" in json.dumps(parsed(path))
    assert saved != "crlf" or path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")
    installed = files()
    assert (install(repo), files()) == ("", installed)
    remove(repo)
    assert path.read_bytes() == before
    assert health(repo) is None


@pytest.mark.parametrize(("name", "text"), [CONFIGS[0], CONFIGS[5], CONFIGS[8]])
def test_an_upgrade_renews_the_command(repo, name, text):
    path = repo.write({name: text}).root / name
    install(repo)
    current = parsed(path)
    path.write_text(path.read_text().replace("set +eu", ": older"))
    install(repo)
    assert parsed(path) == current


def test_a_prek_config_may_use_toml_1_1(repo):
    text = '[[repos]]\nrepo = "builtin"\nhooks = [{\n  id = "check-toml",\n}]\n'
    install(repo.write({"prek.toml": text}))
    assert (repo.root / "prek.toml").read_text().startswith(f"{text}# >>> docs-check")


def test_removal_keeps_a_hook_added_beside_ours(repo):
    path = repo.write({PRE_COMMIT: "repos:\n- repo: meta\n  hooks: []\n"}).root / PRE_COMMIT
    install(repo)
    path.write_text(path.read_text() + "  - id: mine\n")
    remove(repo)
    assert parsed(path)["repos"][1] == {"repo": "local", "hooks": [{"id": "mine"}]}


def test_an_entry_that_the_user_wrote_is_left_alone(repo):
    text = "repos:\n- repo: ../docs-check\n  rev: v1\n  hooks:\n  - id: docs-check\n"
    pretend_installed(repo.write({PRE_COMMIT: text}), "pre-commit")
    install(repo)
    assert "not tried" in health(repo).detail
    remove(repo)
    assert (repo.root / PRE_COMMIT).read_text() == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (PRE_COMMIT, "repos: [\n", r"\d:\d|line \d"),
        (PRE_COMMIT, "repos: 3\n", "`repos` is not a list"),
        ("lefthook.yml", "pre-push:\n\tpiped: true\n", "Tabs.*2:1"),
        ("lefthook.yml", "- a\n", "top level is not a mapping"),
        ("lefthook.yml", b"# caf\xe9\n", "UTF-8"),
        ("prek.toml", "repos = \n", "line 1"),
    ],
)
def test_a_broken_config_is_named_with_the_entry_to_paste(repo, name, content, cause):
    with pytest.raises(DocsCheckError, match=f"(?s){name}: .*({cause}).*hook git"):
        install(repo.write({name: content}))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lefthook.jsonc", '{"colors": false, // why\n}'),
        ("prek.toml", "repos = []\n"),
        ("lefthook.yml", "pre-push: &all\n  commands:\n    a:\n      run: x\npre-commit: *all\n"),
    ],
)
def test_a_config_that_cannot_be_edited_gets_the_entry_to_paste(repo, name, text):
    assert "hook git" in install(repo.write({name: text}))
    assert (repo.root / name).read_text() == text


def test_a_pasted_entry_is_seen(repo):
    pretend_installed(repo.write({"lefthook.json": "{}"}), "lefthook")
    repo.write({"lefthook.json": install(repo).partition("\n")[2]})
    assert install(repo) == ""
    assert health(repo).is_live


@pytest.mark.parametrize("switch", ["LEFTHOOK=0", "LEFTHOOK_EXCLUDE=a,docs-check", "skip"])
def test_health_names_what_switches_the_entry_off(repo, monkeypatch, switch):
    variable, _, value = switch.partition("=")
    pretend_installed(repo.write({LEFTHOOK.config_names[0]: f"pre-commit:\n  skip: {not value}\n".lower()}), "lefthook")
    install(repo)
    monkeypatch.setenv(variable, value)
    assert not health(repo).is_live
    assert variable in health(repo).detail


@pytest.mark.parametrize("script", ["#!/bin/sh\ntouch ran\n", "touch ran", None])
def test_a_plain_hook_is_probed_alone_and_given_back(repo, script):
    hook = repo.root / ".git/hooks/pre-commit"
    if script:
        hook.write_text(script)
        hook.chmod(0o755)
    before = {path: path.read_bytes() for path in hook.parent.iterdir()}
    install(repo)
    assert health(repo).is_live
    assert not (repo.root / "ran").exists()
    hook.chmod(0o644)
    assert "not executable" in health(repo).detail
    install(repo)
    remove(repo)
    assert {path: path.read_bytes() for path in hook.parent.iterdir()} == before


@pytest.mark.parametrize(("folder", "is_mended"), [(".githooks", True), ("/dev/null", False)])
def test_a_hooks_folder_set_after_us_is_seen(repo, folder, is_mended):
    install(repo)
    repo.git("config", "core.hooksPath", folder)
    assert not health(repo).is_live
    install(repo)
    assert health(repo).is_live == is_mended
    remove(repo)
    assert health(repo) is None


def test_our_lines_go_below_the_line_with_which_husky_8_restarts_a_script(repo):
    opening = '#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n'
    install(repo.write({".husky/pre-commit": f"{opening}npm test\n"}))
    assert (repo.root / ".husky/pre-commit").read_text().startswith(f"{opening}# >>> docs-check")
