import json
from pathlib import Path

import pytest

RIGHT, WRONG = "The pool keeps 17 connections.\n", "The pool keeps 5 connections.\n"


@pytest.fixture(autouse=True)
def suite(project):
    project.suite(*["[read README.md]"] * 3)


def compare(bench, *args):
    done = bench("compare", "--format=json", *args)
    return done.code, json.loads(done.stdout)


def test_a_harmful_edit_fails_the_gate_early_and_report_says_the_same(bench, project):
    project.repo.write({"README.md": WRONG})
    code, found = compare(bench, "--fail-on=regressed")
    assert (code, found["accuracy"]["verdict"], found["calls"]) == (1, "regressed", 18)
    assert len(project.calls()) == 18
    assert found == json.loads(bench("report", "--format=json").stdout)
    assert found == json.loads((project.stored.folder / "report.json").read_text())


def test_after_a_commit_it_spends_nothing_and_suggests_a_base_that_works(bench, project):
    repo = project.repo.commit({"README.md": WRONG})
    base = repo.git("rev-parse", "HEAD")
    repo.commit({"README.md": RIGHT}).commit({"pool.py": "", "vendor/x/README.md": "Theirs.\n"})
    assert f"--base {base[:10]}" in bench("compare").stdout
    code, found = compare(bench)
    assert (code, found["calls"], project.calls()) == (0, 0, [])
    _, found = compare(bench, "--scaffold", "--base", found["suggested_base"])
    assert (found["accuracy"]["verdict"], found["is_informational"], project.calls()) == ("improved", True, [])


def test_base_starts_from_the_merge_base(bench, project):
    repo = project.repo.commit()
    repo.git("branch", "topic")
    repo.commit({"README.md": WRONG}).git("checkout", "-q", "topic")
    assert compare(bench, "--base=main")[1]["id"] is None


@pytest.mark.parametrize(("flags", "questions"), [((), 2), (("--limit=1",), 1), (("--all",), 5), (("--suite=db",), 3)])
def test_a_local_edit_asks_only_its_questions_unless_told_otherwise(bench, project, flags, questions):
    project.suite("", "", name="web")
    project.configure('[suites]\nweb = ["web"]\n')
    project.repo.write({"web/README.md": "Hello.\n"})
    assert compare(bench, "--plan", *flags)[1]["questions"] == questions


def test_a_capped_comparison_resumes_without_paying_twice(bench, project):
    project.repo.write({"README.md": WRONG})
    code, found = compare(bench, "--max-calls=4")
    assert (code, found["accuracy"]["verdict"]) == (2, None)
    code, found = compare(bench, "--resume", "--max-calls=100")
    assert (code, found["accuracy"]["verdict"], len(project.calls())) == (0, "regressed", 18)


def test_too_many_errors_give_no_verdict(bench, project):
    project.suite("", "[crash]")
    project.repo.write({"README.md": WRONG})
    done = bench("compare", "--retries=0", "--repeats=2")
    assert (done.code, done.stdout[:11]) == (2, "No verdict:")
    assert "cannot open [/some/dir]" in done.stdout


def test_two_profiles_are_the_arms(bench):
    _, found = compare(bench, "--profile=small,api", "--scaffold")
    assert [arm["name"] for arm in found["arms"]] == ["small", "api"]
    assert found["accuracy"]["verdict"] == "inconclusive"


def test_two_stored_runs_are_unpaired(bench, project):
    ids = []
    for readme in (RIGHT, WRONG):
        project.repo.write({"README.md": readme})
        ids.append(bench("run", "--scaffold", "--repeats=3", "--no-report").stdout.strip())
    code, found = compare(bench, *ids, "--fail-on=regressed")
    assert (code, found["is_paired"], found["accuracy"]["verdict"]) == (1, False, "regressed")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["main"], "--base REF"),
        (["--base=nowhere"], "no commit 'nowhere'"),
        (["--profile=small,api,large"], "at most two"),
        (["--profile=small,api", "--base=main"], "either two profiles"),
        (["--resume", "--repeats=20"], "keeps its design"),
        (["a", "b", "--all"], "as they are"),
    ],
)
def test_flags_that_do_not_fit_are_refused_before_any_call(bench, project, args, words):
    done = bench("compare", *args)
    assert (done.code, project.calls()) == (2, [])
    assert words in done.stderr


@pytest.mark.parametrize(("flags", "code"), [((), 2), (("--base=HEAD",), 0)])
def test_a_gate_with_nothing_to_compare_passes_only_with_a_base(bench, project, flags, code):
    assert (compare(bench, "--fail-on=regressed", *flags)[0], project.calls()) == (code, [])


def test_each_arm_lies_apart_and_is_denied_the_other(bench, project):
    project.suite("")
    project.repo.write({"README.md": WRONG})
    _, found = compare(bench, "--repeats=1")
    first, second = project.calls()
    for own, other in ((first, second), (second, first)):
        home = Path(other["folder"]).parents[1]
        assert not Path(own["folder"]).is_relative_to(home)
        assert home.name in own["settings"]
        assert home.name not in other["settings"]
    assert [(doc["before"], doc["after"]) for doc in found["docs"]] == [(0, 0)]
