import json
import sys
from pathlib import Path

import pytest
from docs_bench.grading import grade_by_expect
from docs_bench.suites import load_suites

from docs_check.config import load_config

SUITE = ".docs-check/suites/code.json"
CODE = {
    "db/pool.py": """
        import os
        MAX_CONNECTIONS = 17
        DEFAULT_VERSION = "0.1.0"

        def open_pool(idle_timeout=45.0):
            return os.environ.get("SHOP_DB_URL")
    """,
    "web/cli.py": """
        parser.add_argument("--port", default=8123, help="Listen on that socket number (any is fine).")
        region = os.getenv("SHOP_REGION", "eu-north")
        open_pool()
    """,
    "cmd/main.go": 'package main\nfunc main() {\n\tflags.StringP("out", "o", "a.json", "save the list to disk")\n}\n',
    "src/args.rs": """
        use clap::Parser;
        pub struct Args {
            /// Print nothing but the errors.
            #[arg(short, long, env = "SHOP_HUSH")]
            pub be_quiet: bool,
        }
    """,
    "package.json": '{"scripts": {"check:types": "tsc --noEmit"}}',
}


def generated(bench, project, *args):
    done = bench("generate", *args)
    assert done.code == 0, done.stderr
    return {case.question.id: case.question for case in load_suites(project.config)}


def test_each_kind_of_fact_gives_a_question_whose_truth_passes_and_whose_wording_fails(bench, project):
    project.repo.write(CODE)
    questions = generated(bench, project)
    assert {key: question.expect for key, question in questions.items()} == {
        "default-size": ["17"],
        "default-max-connections": ["17"],
        "default-default-version": ["0.1.0"],
        "default-open-pool-idle-timeout": ["45"],
        "flag-port": ["--port"],
        "flag-default-port": ["8123"],
        "flag-out": ["--out"],
        "flag-default-out": ["a.json"],
        "flag-be-quiet": ["--be-quiet"],
        "variable-shop-hush": ["SHOP_HUSH"],
        "variable-shop-db-url": ["SHOP_DB_URL"],
        "variable-default-shop-region": ["eu-north"],
        "script-package-json-check-types": ["check:types"],
        "place-open-pool": ["db/pool.py"],
    }
    assert questions["default-max-connections"].ground_truth == "`MAX_CONNECTIONS` is `17`, set in `db/pool.py`."
    for question in questions.values():
        assert grade_by_expect(question, question.ground_truth).correct
        assert not grade_by_expect(question, question.question).correct
        assert not question.reviewed


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "MAX_ROWS = 30", "b.py": "MAX_ROWS = 40"},
        {"a.py": "MAX_ROWS = 30\nif big:\n    MAX_ROWS += 5"},
        {"a.py": '_MAX_ROWS = 30\nMAX_TRIES = 1\nDEFAULT_MODE = "read"'},
        {"a.py": 'DEFAULT_PASSWORD = "hunter22"\nDEFAULT_ID = "a1b2c3d4e5f6a7b8c9d0e1f2"'},
        {"a.py": 'value = os.getenv("SHOP_API_KEY", "hunter22")'},
        {"a.py": 'def setting():\n    return os.getenv("SHOP_URL") or os.getenv("HOME")'},
        {"package.json": '{"scripts": {"lint": "next lint", "types": "tsc -b", "compile": "tsc -b"}}'},
        {"scripts/release.py": "MAX_ROWS = 30", "Makefile": "clean:\n\trm -rf out\n"},
        {"tests/a.py": "MAX_ROWS = 30", "docs/a.md": "```python\nMAX_ROWS = 30\n```", ".env": "MAX_ROWS=30"},
    ],
)
def test_nothing_ambiguous_private_guessable_or_secret_is_asked(bench, project, files):
    project.repo.write({**files, "pool.py": None})
    assert "found no fact" in bench("generate").stdout
    assert not (project.repo.root / SUITE).exists()


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "")])
def test_a_further_run_only_appends(bench, project, start, end):
    mine = f'{start}[{end}{{"id": "default-size", "question": "Café?", "ground_truth": "x", "note": 1.50}}'.encode()
    project.repo.write({**CODE, SUITE: mine + f"{end}]{end}".encode()})
    few, more = generated(bench, project, "--limit", "3"), generated(bench, project)
    assert list(more)[: len(few)] == list(few) and len(more) == 14
    written = (project.repo.root / SUITE).read_bytes()
    assert written.startswith(mine)
    assert "nothing new" in bench("generate").stdout
    assert (project.repo.root / SUITE).read_bytes() == written


def test_configured_suites_are_filled_from_their_roots(bench, project):
    project.repo.write(CODE)
    project.configure('[suites]\ndb = ["./db/"]\nweb = ["web"]')
    assert "would add 5 questions" in bench("generate", "--dry-run").stdout
    assert not (project.repo.root / ".docs-check").exists()
    generated(bench, project)
    assert all(f"`{case.suite}/" in case.question.ground_truth for case in load_suites(project.config))


def test_a_broken_suite_or_a_bad_name_is_refused(bench, project):
    project.repo.write({SUITE: "[{"})
    assert "not valid JSON" in bench("generate").stderr
    assert (project.repo.root / SUITE).read_text() == "[{"
    assert "cannot name" in bench("generate", "--suite", "../x").stderr


def drafting(project, reply):
    """An agent that notes the files that it was given."""
    seen = project.home / "seen"
    script = f"import os; open({str(seen)!r}, 'w').write(' '.join(os.listdir())); print({reply!r})"
    (project.home / "draft.py").write_text(script)
    project.configure(f"[agents.drafter]\ncommand = {json.dumps([sys.executable, str(project.home / 'draft.py')])}")
    return seen


def test_a_model_drafts_without_the_docs_and_only_sound_drafts_are_kept(bench, project):
    good = {"question": "How large is the pool?", "ground_truth": "It is 17.", "path": "pool.py", "expect": ["17"]}
    flaws = [{"path": "README.md"}, {"expect": "17"}, {"expect": ["18"], "ground_truth": "18"}, {"question": "17?"}]
    drafts = [*({**good, "question": f"Why {'x' * n}?", **flaw} for n, flaw in enumerate(flaws)), good, good]
    seen = drafting(project, f"Here {{they}} are: {json.dumps([{**each, 'reviewed': True} for each in drafts])}")
    [question] = generated(bench, project, "--agent", "drafter").values()
    assert (question.question, question.expect, question.reviewed) == (good["question"], ["17"], False)
    assert "pool.py" in seen.read_text() and "README.md" not in seen.read_text()


def test_no_model_is_called_in_a_dry_run_or_beyond_the_cap(bench, project):
    seen = drafting(project, "Sorry.")
    assert "would ask" in bench("generate", "--agent", "drafter", "--dry-run").stdout
    assert "cap of 0 calls" in bench("generate", "--agent", "drafter", "--max-calls", "0").stderr
    assert not seen.exists()
    assert "drafted no question" in bench("generate", "--agent", "drafter").stderr


def test_this_repositorys_own_suite_passes_its_own_grading():
    cases = load_suites(load_config(str(Path(__file__).parents[2])))
    assert cases
    for question in (case.question for case in cases if case.question.expect):
        assert grade_by_expect(question, question.ground_truth).correct, question.id
        assert not grade_by_expect(question, question.question).correct, question.id
