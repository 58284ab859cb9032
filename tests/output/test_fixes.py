import json
import random
import subprocess

import pytest

from docs_check.findings import Report
from docs_check.output.fixes import apply_fixes
from tests.repo import DOCS_CHECK

CODE = "def load_config(): ...\n\ndef save_state(a, b): return a\n\nclass OldCache: pass\n"
NEW_CODE = "def read_config_file(): ...\n\ndef put_state(a, b): return a\n"
DOC = "Café 😀 `load_config()` and `save_state()`.\n\nThen `load_config`.\n"


def mended(text):
    return text.replace("load_config", "read_config_file").replace("save_state", "put_state")


def renamed(repo, files):
    files = {path: text.encode() for path, text in files.items()}
    return repo.commit({"app.py": CODE, **files}).write({"app.py": NEW_CODE})


def read(repo, path="README.md"):
    return (repo.root / path).read_bytes().decode()


def fix(repo):
    return apply_fixes(str(repo.root), Report(repo.findings(), []))


SAVED = [
    DOC,
    DOC.replace("\n", "\r\n"),
    DOC.replace("\n", "\r"),
    DOC.replace("\n\n", "\r\n\n"),
    f"\ufeff{DOC}",
    DOC[:-1],
]


def test_no_other_byte_changes_and_the_diff_does_the_same(repo):
    docs = {f"docs/é {number}.md": text for number, text in enumerate(SAVED)} | {"README.md": DOC}
    renamed(repo, docs)
    (repo.root / "README.md").chmod(0o755)
    diff = subprocess.run([DOCS_CHECK, "--fix", "--dry-run"], cwd=repo.root, capture_output=True)
    assert (diff.returncode, {path: read(repo, path) for path in docs}) == (1, docs)
    assert repo.run("--fix").returncode == 0
    assert {path: read(repo, path) for path in docs} == {path: mended(text) for path, text in docs.items()}
    assert (repo.root / "README.md").stat().st_mode & 0o777 == 0o755
    assert "??" not in repo.git("status", "--short")
    repo.write({path: text.encode() for path, text in docs.items()})
    subprocess.run(["git", "apply"], cwd=repo.root, input=diff.stdout, check=True)
    assert {path: read(repo, path) for path in docs} == {path: mended(text) for path, text in docs.items()}


def test_it_says_what_it_mended_and_what_is_left(repo):
    renamed(repo, {"README.md": "`load_config` and `OldCache`\n"})
    assert repo.run().stdout.endswith("`docs-check --fix` mends 1 of them.\n")
    done = repo.run("--fix")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "README.md:1:2  mended  `load_config` to `read_config_file`",
        "README.md:1:25  stale-name  `OldCache` was removed (app.py:5)",
        "    1 | `read_config_file` and `OldCache`",
        "Mended 1 stale reference. 1 stale reference left in 1 of 1 doc.",
    ]


def test_json_lists_what_was_mended(repo):
    report = renamed(repo, {"README.md": DOC}).report("--fix")
    assert (report["findings"], len(report["mended"])) == ([], 3)


def test_staged_mends_only_lines_that_are_on_disk_as_checked_and_stages_nothing(repo):
    renamed(repo, {"README.md": DOC}).git("add", "-A")
    index = repo.git("ls-files", "--stage")
    repo.write({"README.md": DOC.replace("Then", "Later")})
    done = repo.run("--staged", "--fix")
    assert (done.returncode, repo.git("ls-files", "--stage")) == (1, index)
    assert read(repo) == mended(DOC).replace("Then `read_config_file`", "Later `load_config`")
    assert "not staged" in done.stdout


def test_nothing_is_written_through_a_symlink(repo, tmp_path):
    renamed(repo, {"docs/a.md": DOC}).git("add", "-A")
    (repo.root / "docs").rename(tmp_path / "outside")
    (repo.root / "docs").symlink_to(tmp_path / "outside")
    assert repo.run("--staged", "--fix").returncode == 1
    assert read(repo, "docs/a.md") == DOC


def test_a_suite_stays_valid(repo):
    path, suite = ".docs-check/suites/a.json", json.dumps([{"question": "Who?", "ground_truth": '"`load_config`"'}])
    fix(renamed(repo, {path: suite}))
    assert json.loads(read(repo, path)) == json.loads(mended(suite))


@pytest.mark.parametrize(
    ("path", "text", "is_mended"),
    [
        ("a.md", "# `load_config`\n", True),
        ("a.md", "# `load_config`\n\n[It](#load_config)\n", False),
        ("a.md", "# `load_config` {#it}\n\n[It](#it)\n", True),
        ("a.md", "Call `load_config` or `read_config_file`.\n", False),
        ("a.rst", "``load_config``\n===============\n", False),
        ("a.rst", "``save_state``\n==============\n", True),
        ("a.rst", "+-----------------+\n| ``load_config`` |\n+-----------------+\n", False),
        ("a.rst", "===============  =\n``load_config``  a\n===============  =\n", False),
        ("a.rst", "=  =\na  b\n=  =\n\nCall ``load_config``.\n", True),
    ],
)
def test_an_edit_that_would_harm_the_doc_is_left(repo, path, text, is_mended):
    report = fix(renamed(repo, {path: text}))
    assert (read(repo, path), bool(report.findings)) == (mended(text) if is_mended else text, not is_mended)


def test_a_heading_that_another_doc_links_to_is_left(repo):
    report = fix(renamed(repo, {"a.md": "# Call `load_config`\n", "b.md": "[It](a.md#call-load_config)\n"}))
    assert (report.mended, len(report.findings)) == ((), 1)


def test_a_generated_doc_is_to_be_regenerated(repo):
    line = "\n`load_config`\n\n"
    generated = {
        "header.md": f"<!-- Generated by make docs. DO NOT EDIT. -->\n{line}",
        "cog.md": f"<!-- [[[cog\nrun()\n]]] -->\n{line}<!-- [[[end]]] -->\n",
        "cog.rst": f".. [[[cog\n    run()\n.. ]]]\n{line.replace('`', '``')}.. [[[end]]]\n",
        "block.md": f"<!-- BEGIN GENERATED -->\n{line}<!-- END GENERATED -->\n",
        "docs/.generated/a.md": line,
        "marked.md": line,
    }
    by_hand = {
        "after.md": f"<!-- START doctoc generated, do not edit -->\n<!-- END doctoc generated -->\n{line}",
        "prose.md": f"Do not edit the lock file: it is generated.\n{line}",
    }
    report = fix(renamed(repo, {**generated, **by_hand, ".gitattributes": "marked.md linguist-generated\n"}))
    assert {each.path for each in report.findings if "regenerate" in each.message} == generated.keys()
    assert {each.path for each in report.mended} == by_hand.keys()


@pytest.mark.parametrize("seed", range(5))
def test_fixing_twice_equals_fixing_once(repo, seed):
    chance = random.Random(seed)
    phrases = [
        "`load_config()`",
        "`save_state`",
        "`OldCache`",
        "[a](lib/load_config.txt)",
        "`lib/load_config.txt`",
        "é",
    ]
    lines = [" ".join(chance.choices(phrases, k=3)) for _ in range(8)]
    lines += ["`max_wait` defaults to 10.", "`max_jobs` defaults to 20."]
    chance.shuffle(lines)
    doc = "".join(line + chance.choice(["\n", "\r\n", "\r"]) * 2 for line in lines)
    renamed(repo, {"README.md": doc, "lib/load_config.txt": "text\n", "limits.py": "max_wait = 10\nmax_jobs = 20\n"})
    repo.write({"lib/load_config.txt": None, "lib/b.txt": "text\n", "limits.py": "max_wait = 20\nmax_jobs = 30\n"})
    fix(repo)
    once = mended(doc.replace("load_config.txt", "b.txt")).replace("20", "30").replace("10", "20")
    assert read(repo) == once
    assert fix(repo).mended == ()
