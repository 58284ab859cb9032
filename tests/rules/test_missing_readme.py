import pytest

MANIFEST = {"auth/package.json": '{"name": "auth"}\n'}


def undocumented(repo):
    return [finding.reference for finding in repo.findings() if finding.rule == "missing-readme"]


@pytest.mark.parametrize(
    "files", [{}, {"auth/README.md": " \n"}, {"auth/docs/.keep": ""}, {"auth/readme_gen.py": "x = 1\n"}]
)
def test_a_new_package_needs_a_real_doc(repo, files):
    assert undocumented(repo.write(MANIFEST | files)) == ["auth"]


@pytest.mark.parametrize("doc", ["README.md", "readme.RST", "README", "README.adoc", "README.org", "docs/use.md"])
def test_any_readme_or_docs_folder_will_do(repo, doc):
    assert undocumented(repo.write(MANIFEST | {f"auth/{doc}": "Signs users in.\n"})) == []


def test_an_excluded_readme_is_still_a_readme(repo):
    repo.write({"docs-check.toml": '[docs_check]\nexclude = ["*.md"]\n', "auth/README.md": "Signs users in.\n"})
    assert undocumented(repo.write(MANIFEST)) == []


def test_fixtures_examples_and_vendored_packages_need_none(repo):
    folders = ["tests/fixtures/a", "examples/a", "vendor/a", "node_modules/a", ".tools/a", "docs"]
    assert undocumented(repo.write({f"{folder}/package.json": "{}\n" for folder in folders})) == []


@pytest.mark.parametrize("content", [None, ""])
def test_losing_the_last_doc_is_reported(repo, content):
    repo.commit(MANIFEST | {"auth/README.md": "Signs users in.\n"})
    assert undocumented(repo.write({"auth/README.md": content})) == ["auth"]


def test_a_manifest_that_moves_away_from_its_readme_is_reported(repo):
    repo.commit(MANIFEST | {"auth/README.md": "Signs users in.\n"})
    repo.write({"auth/package.json": None, "login/package.json": MANIFEST["auth/package.json"]})
    assert undocumented(repo) == ["login"]


def test_a_package_that_never_had_docs_may_move_or_gain_a_manifest(repo):
    assert undocumented(repo.commit(MANIFEST).write({"auth/pyproject.toml": "[project]\n"})) == []
    (repo.root / "auth").rename(repo.root / "login")
    assert undocumented(repo) == []


def test_a_module_called_setup_is_no_manifest(repo):
    repo.commit({"README.md": "# App"}).write({"app/__init__.py": "", "app/setup.py": "def setup(): ...\n"})
    assert repo.findings() == []
