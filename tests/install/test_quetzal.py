import pytest

from docs_check.config import load_config

QUETZAL = """\
# Our benchmark
target_repo = "."
colour = "green"

[suites]
auth = ["services/auth"]  # the hard one

[docs_check]
readme_base_lines = 7
manifests = []
"""


@pytest.mark.parametrize("content", [QUETZAL.encode(), b"\xef\xbb\xbf" + QUETZAL.replace("\n", "\r\n").encode()])
def test_settings_suites_and_comments_are_carried_over(repo, init, content):
    repo.write({"quetzal.toml": content, "suites/auth.json": "[]"})
    defaults = load_config(str(repo.root))
    init()
    assert load_config(str(repo.root)) == defaults._replace(
        suites_dir=str(repo.root / "suites"), suites={"auth": ("services/auth",)}, readme_base_lines=7
    )
    assert b"# the hard one" in (repo.root / "docs-check.toml").read_bytes()
    assert (repo.root / "quetzal.toml").read_bytes() == content
    assert (repo.root / "suites/auth.json").exists()


@pytest.mark.parametrize("is_this_machine", [True, False])
def test_no_machine_path_is_carried_over(repo, init, is_this_machine):
    root = repo.root if is_this_machine else "/no/such/repo"
    repo.write({"quetzal.toml": f'target_repo = "{root}"\nsuites_dir = "{root}/qa"\n'})
    init()
    assert (repo.root / "docs-check.toml").read_text() == 'target_repo = "."\nsuites_dir = "qa"\n'


def test_init_says_that_quetzals_hooks_are_still_there(repo):
    repo.write({".cursor/hooks.json": '{"hooks": {"stop": [{"command": "quetzal-docs-reminder.sh"}]}}'})
    assert "take them out of: .cursor/hooks.json\n" in repo.run("init").stdout
    assert "quetzal-docs-reminder.sh" in (repo.root / ".cursor/hooks.json").read_text()
