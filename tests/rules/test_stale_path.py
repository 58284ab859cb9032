import pytest

SCRIPT = "print('deploying')\nprint('done')\n"


def after_move(repo, doc, old="tools/deploy.py", new="scripts/deploy.py", doc_path="README.md", others=None):
    repo.commit({old: SCRIPT, doc_path: doc, **(others or {})}).write({old: None, **({new: SCRIPT} if new else {})})
    return [(each.reference, each.replacement) for each in repo.findings() if each.rule == "stale-path"]


@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        ("See `tools/deploy.py`.", ("tools/deploy.py", "scripts/deploy.py")),
        ("It lives in tools/deploy.py.", ("tools/deploy.py", "scripts/deploy.py")),
        ("```sh\npython ./tools/deploy.py\n```", ("./tools/deploy.py", "./scripts/deploy.py")),
        ("Look in `tools/`.", ("tools", "scripts")),
    ],
)
def test_a_moved_path_is_given_its_new_place(repo, doc, expected):
    assert after_move(repo, doc) == [expected]


def test_a_file_name_alone_is_stale_once_no_file_has_it(repo):
    assert after_move(repo, "See `deploy.py`.", new=None) == [("deploy.py", None)]


@pytest.mark.parametrize(
    "doc",
    ["See `deploy.py`.", "See `other/tools/deploy.py`.", "We like good tools.", "`tools/deploy.py` was moved."],
)
def test_a_mention_that_stays_true_is_left_alone(repo, doc):
    assert after_move(repo, doc) == []


def test_a_path_is_read_from_the_docs_own_folder(repo):
    found = after_move(repo, "`src/run.py`", "api/src/run.py", "api/src/go.py", "api/README.md")
    assert found == [("src/run.py", "src/go.py")]


@pytest.mark.parametrize(("doc_path", "count"), [("docs/plugins.md", 0), ("CONTRIBUTING.md", 1)])
def test_a_file_that_any_project_has_counts_only_in_contributor_docs(repo, doc_path, count):
    assert len(after_move(repo, "Edit `setup.py`.", "setup.py", None, doc_path)) == count


def test_a_file_that_git_now_ignores_is_the_readers_own(repo):
    repo.commit({"conf/local.yml": "a: 1\n", "README.md": "Edit `conf/local.yml`."})
    repo.write({"conf/local.yml": None, ".gitignore": "conf/local.yml\n"})
    assert repo.findings() == []


def test_a_file_that_the_code_still_looks_for_is_the_readers_own(repo):
    assert after_move(repo, "Edit `tool.toml`.", "tool.toml", None, others={"a.py": 'open("tool.toml")\n'}) == []


def test_a_ground_truth_is_stale_when_its_definition_moves_to_another_file(repo):
    code = "def make_pool():\n    return []\n"
    suite = '[{"id": "a", "question": "Where is `make_pool` defined?", "ground_truth": "In db.py."}]'
    repo.commit({"db.py": code, ".docs-check/suites/db.json": suite, "README.md": "`make_pool`, from `db.py`."})
    repo.write({"db.py": "x = 1\n", "pool.py": code})
    assert [(each.path, each.reference) for each in repo.findings()] == [(".docs-check/suites/db.json", "db.py")]


@pytest.mark.parametrize(
    "example",
    [
        "```yaml\nrun: tools/deploy.py\n```",
        "```\nTRACE|tools/deploy.py:62: done\n```",
        "```\n$ fmt .\nreformatted tools/deploy.py\n```",
        "`git show v1:tools/deploy.py`",
    ],
)
def test_a_path_in_a_guides_config_or_output_is_left_alone(repo, example):
    assert after_move(repo, example) == []
