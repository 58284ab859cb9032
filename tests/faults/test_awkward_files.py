"""Links, control characters, other encodings and sheer size."""

import json
import os
import pty
import resource
import subprocess
import sys

import pytest

from docs_check.config import load_config
from tests.repo import DOCS_CHECK
from tests.turn.test_turns import FILES, RENAMED_CONFIG

MENTION = "Call `load_config()` now.\n"
ESCAPE = "\x1b]0;title\x07\U000e0041"


def test_no_link_is_followed_out_of_the_repository(repo, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.md").write_text(MENTION)
    (outside / "a.json").write_text(json.dumps([{"question": "How?", "ground_truth": MENTION}]))
    repo.commit(FILES | {"docs/a.md": MENTION, "CLAUDE.md": "@docs/a.md @../outside/a.md"}).write({"docs/a.md": None})
    (repo.root / "docs").rmdir()
    suites = repo.root / load_config(str(repo.root)).suites_dir
    suites.mkdir(parents=True)
    for link, target in [("docs", "."), ("linked.md", "a.md"), (suites / "a.json", "a.json")]:
        (repo.root / link).symlink_to(outside / target)
    repo.write(RENAMED_CONFIG)
    for args in ((), ("--all",), ("--fix",)):
        report = repo.report(*args)
        named = [each for each in report["findings"] + report.get("mended", []) if each["rule"] == "stale-name"]
        assert [each["path"] for each in named] == ["README.md"]
    assert (outside / "a.md").read_text() == MENTION


def test_a_config_is_read_through_a_link_only_inside_the_repository(agent, repo, tmp_path):
    config = repo.root / "docs-check.toml"
    for folder, code in [(repo.root, 0), (tmp_path, 2)]:
        (folder / "shared.toml").write_text('[docs_check]\ndisable = ["stale-name"]')
        config.unlink(missing_ok=True)
        config.symlink_to(folder / "shared.toml")
        done = repo.write(RENAMED_CONFIG).run()
        assert done.returncode == code
    assert "a link out of the repository" in done.stderr


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("Docs-Check.toml", "[docs_check", ".toml: "),
        ("docs-check.toml", "a = " + "[" * 5000, "not valid TOML"),
        ("docs-check.toml", "[docs_check]\nexclude = ['docs\\']", "exclude"),
        ("docs-check.toml", "[docs_check]\nexclude = ['[z-a]']", "exclude"),
    ],
    ids=["letter case", "nesting", "backslash", "range"],
)
def test_an_unusable_config_is_named_in_one_line(agent, repo, name, text, cause):
    done = repo.write({name: text, **RENAMED_CONFIG}).run()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_no_code_of_the_repository_runs(agent, repo):
    trap = "open('ran', 'w')\n"
    traps = dict.fromkeys(["docs/conf.py", "setup.py", "sitecustomize.py", "json.py", "pyromark.py"], trap)
    repo.commit(traps | {"docs/index.rst": ":ref:`intro` ``load_config``"}).write(RENAMED_CONFIG)
    assert "docs/index.rst:1" in agent.stop()
    assert repo.report("--all")["findings"]
    assert not list(repo.root.rglob("ran"))


def test_a_docs_text_and_name_arrive_inert(agent, repo):
    repo.commit({f"a{ESCAPE}.md": ESCAPE + MENTION}).write(RENAMED_CONFIG)
    screen, terminal = pty.openpty()
    subprocess.run([DOCS_CHECK, "--fix", "--dry-run"], cwd=repo.root, stdout=terminal)
    outputs = [os.read(screen, 10_000).decode(), agent.stop(), repo.run().stdout, repo.run(ESCAPE).stderr]
    os.close(screen)
    os.close(terminal)
    for output in outputs:
        assert "title" in output and set(output).isdisjoint("\x1b\x07\U000e0041")


def test_a_doc_is_found_and_mended_however_it_was_saved(repo):
    text = "# Café\n\n" + MENTION
    saved = {
        "crlf.md": text.replace("\n", "\r\n"),
        "cr.md": text.replace("\n", "\r"),
        "bom.md": "\ufeff" + text,
        "unended.md": text.rstrip(),
        "cafe\u0301.md": text.replace("é", "e\u0301"),
        "UPPER.MD": text,
    }
    repo.commit({"config.py": FILES["config.py"]} | saved).write(RENAMED_CONFIG)
    mended = repo.report("--fix")["mended"]
    assert [(each["line"], each["column"]) for each in mended] == [(3, 7)] * len(saved)
    for name, content in saved.items():
        assert (repo.root / name).read_bytes() == content.replace("load_", "read_").encode()


def test_an_unreadable_doc_is_named_by_every_check(repo):
    docs = {"latin.md": f"é {MENTION}".encode("latin-1"), "wide.md": MENTION.encode("utf-16")}
    repo.commit({"config.py": FILES["config.py"], "huge.md": MENTION * 400_000} | docs)
    repo.write(RENAMED_CONFIG).git("add", "-A")
    for args in ((), ("--all",), ("hook", "git"), ("hook", "claude-code", "stop")):
        done = repo.run(*args, stdin="{}")
        for expected in (*docs, "save it as UTF-8", "huge.md", "larger than 5 MB"):
            assert expected in done.stdout + done.stderr, args


# A small parent, since a child's peak starts at the size of the process that forked it.
MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""
LARGE = {
    "2 MB doc": {"a.md": MENTION + "Some plain words with `code` and a [link](config.py) here.\n\n" * 33_000},
    "long line": {"a.md": "word " * 200_000 + MENTION},
    "mentions on a line": {"a.md": "`load_config()` " * 10_000},
    "headings": {"a.md": "".join(f"## `load_config` {n}\n\n[Top](#top)\n\n" for n in range(5000))},
    "nesting": {"a.md": MENTION + ">" * 50_000 + " a\n\n" + "[" * 50_000},
    "rst nesting": {"a.rst": MENTION + "".join(" " * n + ".. note::\n\n" for n in range(1000))},
    "code": {"a.md": MENTION, "config.py": "".join(f"def f_{n}(a, b={n}):\n    return a + b\n" for n in range(10_000))},
}


@pytest.mark.programs
@pytest.mark.skipif(sys.platform != "linux", reason="the units of memory differ")
@pytest.mark.parametrize("case", LARGE)
def test_a_large_input_gets_an_answer_in_little_time_and_memory(repo, case):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    code = LARGE[case].get("config.py", "")
    repo.commit(LARGE[case] | {"config.py": code + FILES["config.py"]})
    repo.write({"config.py": code + RENAMED_CONFIG["config.py"]})
    for args in (("hook", "claude-code", "stop"), ("--all",), ("--fix",)):
        command = [sys.executable, "-c", MEASURED, DOCS_CHECK, *args]
        done = subprocess.run(command, cwd=repo.root, input="{}", capture_output=True, text=True, preexec_fn=cap)
        assert "read_config" in done.stdout, (args, done.stderr)
        assert int(done.stderr) < (100 if "hook" in args else 200) * 1024, args
