import os
import pty
import subprocess

import pytest

from docs_check.audit.run import audit
from docs_check.change.git import Git
from docs_check.config import load_config
from tests.repo import DOCS_CHECK, Repo

LOAD = "def {}(path):\n    with open(path) as file:\n        text = file.read()\n    return parse(text)\n"
USAGE = "Call `load_config()` at start-up.\n"


def report_of(repo):
    git = Git(str(repo.root))
    try:
        return audit(git, git.status(untracked=True), load_config(git.root), lambda stage, share: None)
    finally:
        git.close()


def found(repo):
    return [(each.reference, each.replacement, each.cause.commit) for each in report_of(repo).findings]


def commit(repo, files):
    return repo.commit(files).git("rev-parse", "HEAD")


@pytest.fixture
def app(repo):
    return repo.commit({"app.py": LOAD.format("load_config"), "README.md": USAGE})


@pytest.mark.parametrize(
    ("path", "old", "new", "doc", "reference", "replacement"),
    [
        ("app.py", "def load_config(): pass\n", "", USAGE, "load_config", None),
        ("cli.py", 'parser.add_argument("--dry")\n', "", "Pass `--dry` to try it.\n", "--dry", None),
        ("Makefile", "lint:\n\truff\nall:\n\techo lint\n", "all:\n\techo lint\n", "Run `make lint`.\n", "lint", None),
        ("a.py", "def fetch(url, mode):\n    pass\nmode = 1\n", "def fetch(url):\n    pass\nmode = 1\n",
         "```python\nfetch(url, mode=2)\n```\n", "mode", None),
        ("a.py", "class Reply:\n    protocol = 1\nclass Url:\n    protocol = 2\n",
         "class Reply:\n    pass\nclass Url:\n    protocol = 2\n", "Read `Reply.protocol`.\n", "protocol", None),
        ("a.py", "pool_size = 10\n", "pool_size = 20\n", "`pool_size` defaults to 10.\n", "10", "20"),
        ("tools/run.sh", "echo\n", None, "Start `tools/run.sh`.\n", "tools/run.sh", None),
        ("guide.md", "Text\n", None, "See the [guide](guide.md).\n", "guide.md", None),
        ("guide.md", "# Set up\nDo so.\n", "# Start\nDo so.\n", "[a](guide.md#set-up)\n", "guide.md#set-up",
         "guide.md#start"),
    ],
)  # fmt: skip
def test_names_the_commit_that_made_a_doc_stale(repo, path, old, new, doc, reference, replacement):
    repo.commit({path: old, "README.md": doc})
    assert found(repo) == []
    cause = commit(repo, {path: new})
    repo.commit({"later.py": "later = 1\n"})
    assert found(repo) == [(reference, replacement, cause)]


def test_a_name_that_no_doc_said_while_the_code_had_it_proves_nothing(repo):
    repo.commit({"app.py": LOAD.format("load_config")}).commit({"app.py": ""}).commit({"README.md": USAGE})
    assert found(repo) == []


def test_follows_a_doc_that_was_split(app):
    cause = commit(app, {"app.py": ""})
    app.commit({"README.md": "An app.\n", "docs/usage.md": f"# Usage\n\n{USAGE}"})
    assert found(app) == [("load_config", None, cause)]


def test_a_name_that_came_back_is_not_stale(app):
    app.commit({"app.py": ""}).write({"other.py": LOAD.format("load_config")})
    assert found(app) == []


def test_finds_the_commit_on_a_merged_branch(app):
    app.git("switch", "-qc", "topic")
    cause = commit(app, {"app.py": ""})
    app.git("switch", "-q", "main")
    app.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    assert found(app) == [("load_config", None, cause)]


def test_each_audit_sees_the_work_tree_as_it_is(app):
    assert found(app) == []
    assert found(app.write({"app.py": ""})) == [("load_config", None, None)]
    assert found(app) == [("load_config", None, None)]
    assert found(app.write({"app.py": "def load_config(): pass\n"})) == []


def test_fix_writes_the_last_name_and_path_of_a_chain(app):
    app.commit({"README.md": f"{USAGE}Start `bin/a.sh`.\n", "bin/a.sh": "echo hello\n"})
    app.commit({"app.py": LOAD.format("read_config"), "bin/a.sh": None, "bin/b.sh": "echo hello\n"})
    app.commit({"app.py": LOAD.format("open_config"), "bin/b.sh": None, "bin/c.sh": "echo hello\n"})
    assert app.run("--all").returncode == 1
    assert app.run("--all", "--fix").returncode == 0
    assert (app.root / "README.md").read_text() == "Call `open_config()` at start-up.\nStart `bin/c.sh`.\n"


def test_offers_no_successor_that_is_gone_too(app):
    cause = commit(app, {"app.py": LOAD.format("read_config")})
    app.commit({"app.py": ""})
    assert found(app) == [("load_config", None, cause)]


def test_offers_no_successor_that_a_later_commit_brought(app):
    cause = commit(app, {"app.py": ""})
    app.commit({"app.py": LOAD.format("load_theme")})
    assert found(app) == [("load_config", None, cause)]


def test_a_value_that_another_place_still_gives_is_not_stale(repo):
    repo.commit({"a.py": "pool_size = 10\n", "README.md": "`--pool-size` defaults to 10.\n"})
    repo.commit({"a.py": "pool_size = 20\n", "cli.py": 'option("--pool-size", default=10)\n'})
    assert found(repo) == []


def test_a_name_that_the_tests_still_use_is_not_stale(app):
    app.commit({"app.py": "", "tests/test_app.py": "assert app.load_config('x')\n"})
    assert found(app) == []


def test_a_name_may_have_gone_to_a_new_dependency(app):
    app.commit({"pyproject.toml": "dependencies = [\n]\n"})
    app.commit({"pyproject.toml": 'dependencies = [\n  "confy>=1",\n]\n', "app.py": "from confy import App\n"})
    assert found(app) == []


def test_an_everyday_word_is_not_respelled(repo):
    repo.commit({"keys.py": "ESC = 27\n", "README.md": "Press `ESC` to leave.\n"})
    assert found(repo.commit({"keys.py": "Esc = 27\n"})) == []


def test_a_page_that_a_script_builds_now_is_not_missed(repo):
    repo.commit({"docs/tools.md": "Tools\n", "docs/index.md": "[Tools](tools)\n"})
    assert len(found(repo.commit({"docs/tools.md": None}))) == 1
    assert found(repo.commit({"docs/build.py": 'write("tools.md")\n'})) == []


def test_sample_output_is_no_claim(repo):
    repo.commit({"src/old.rs": "fn a() {}\n", "README.md": "```\n$ find src\nsrc/old.rs\n```\n"})
    assert found(repo.commit({"src/old.rs": None})) == []


def test_lists_broken_links_and_sizes_before_the_first_commit(repo):
    repo.write({"README.md": "[a](gone.md)\n" + "Text\n" * 100, "lib/package.json": "{}"})
    assert {each.rule for each in report_of(repo).findings} == {"broken-link", "bloated-doc", "missing-readme"}


def test_paths_narrow_the_report(app):
    app.commit({"docs/usage.md": USAGE}).commit({"app.py": ""})
    assert [each["path"] for each in app.report("--all", "docs")["findings"]] == ["docs/usage.md"]


def test_says_that_a_clone_is_shallow_until_it_is_deepened(app, tmp_path):
    cause = commit(app, {"app.py": ""})
    app.git("clone", "-q", "--depth=1", app.root.as_uri(), str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    assert found(clone) == []
    assert "--unshallow" in report_of(clone).skipped[0].why
    clone.git("fetch", "-q", "--unshallow")
    assert found(clone) == [("load_config", None, cause)]
    assert report_of(clone).skipped == []


def test_reads_on_past_a_missing_blob(app):
    blob = app.commit({"big.py": "big = 1\n"}).git("rev-parse", "HEAD:big.py")
    cause = commit(app, {"app.py": "", "big.py": "big = 2\n"})
    (app.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert found(app) == [("load_config", None, cause)]
    assert [each.path for each in report_of(app).skipped] == ["big.py"]


def test_fetches_nothing_into_a_partial_clone(app, tmp_path):
    app.commit({"app.py": "other = 1\n"}).git("config", "uploadpack.allowFilter", "true")
    app.git("clone", "-q", "--filter=blob:none", app.root.as_uri(), str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    objects = clone.git("count-objects", "-v")
    assert [each.path for each in report_of(clone).skipped] == ["app.py"]
    assert clone.git("count-objects", "-v") == objects


def test_damaged_caches_cost_time_only(app):
    cause = commit(app, {"app.py": ""})
    report_of(app)
    for file in (app.root / ".git/docs-check").glob("*.json"):
        file.write_text("[1")
    assert found(app) == [("load_config", None, cause)]


def test_shows_progress_on_a_terminal_only(app):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([DOCS_CHECK, "--all"], cwd=app.root, env=environment, stdout=subprocess.PIPE, stderr=theirs)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        assert b"%" in terminal.read(4096)
    assert app.commit().run("--all").stderr == ""


@pytest.mark.parametrize("other", ["--staged", "--review"])
def test_refuses_a_flag_for_one_change(app, other):
    done = app.run("--all", other)
    assert (done.returncode, "--all" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("path", "old", "new", "doc"),
    [
        ("examples/shop/src/api/a.py", "a = 1\n", None, "Your hooks in `src/api/` run first.\n"),
        ("api/a.py", "a = 1\n", None, "```nginx\nlocation /api/ {\n```\n"),
        ("a.go", "package a\n\nvar cfgFile string\n", "package a\n", "```go\nload(cfgFile)\n```\n"),
        ("a.py", 'home = environ["APP_HOME"]\n', "", '```python\nApp(os.environ.get("APP_HOME"))\n```\n'),
        ("a.py", 'suffix = "_ACTIVE_HELP"\n', "", "Set `<PROGRAM>_ACTIVE_HELP`.\n"),
    ],
)
def test_what_a_guide_makes_up_is_not_ours(repo, path, old, new, doc):
    repo.commit({path: old, "README.md": doc})
    assert found(repo.commit({path: new})) == []
