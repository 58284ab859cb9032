import json
import re
from datetime import UTC, datetime

import pyromark
import pytest
from docs_bench.comparing.unpaired import join_runs
from docs_bench.records import Arm, Attempt, Comparison, Failure, Grade, Question, QuestionCase, Run, Trial, Usage
from docs_bench.reports import exit_code, render
from docs_bench.reports.figures import change
from docs_bench.storing.summary import summarize

from docs_check.errors import DocsCheckError

FORMATS = ("text", "markdown", "json")


def make_run(questions, arms=("default",), rounds=1, agent="codex", text="Why?", **fields):
    cases = [
        QuestionCase(suite="db", question=Question(id=f"q{n}", question=text, ground_truth="x"))
        for n in range(questions)
    ]
    fixed = {"started_at": datetime.now(UTC), "tool_version": "1", "commit": None, "is_dirty": False, "seed": 1}
    arms = [Arm(name=name, agent=agent, docs=name) for name in arms]
    fields = {"id": "one", "status": "finished", **fixed, **fields}
    return Run(suite_digest="", cases=cases, arms=arms, rounds=rounds, **fields)


def make_comparison(questions, loaded=(), **fields):
    comparison = Comparison(scope="All.", suite_size=questions, changed_docs=["README.md"], loaded_docs=list(loaded))
    return make_run(questions, ("before", "after"), rounds=8, comparison=comparison, **fields)


def trial(number, correct=True, arm="default", round=1, error=None, tokens=100, **fields):
    failure = error and Failure(kind="crash", message=error)
    attempt = Attempt(seconds=2, usage=Usage(harness="x", total_tokens=tokens, exact=True), failure=failure, **fields)
    grade = None if error else Grade(by="expect", correct=correct)
    return Trial(suite="db", case=f"q{number}", arm=arm, round=round, attempts=[attempt], grade=grade)


def paired(questions, rounds, before, after):
    return [
        trial(number, arm=arm, round=round, **fields)
        for round in range(1, rounds + 1)
        for number in range(questions)
        for arm, fields in (("before", before), ("after", after))
    ]


def test_the_headline_counts_errors_and_the_run_fails():
    summary = summarize(make_run(7), [trial(0), trial(1), *(trial(n, error="boom") for n in range(2, 7))])
    headline = render(summary, "text").splitlines()[0]
    assert "too many are missing" in headline
    assert "7 trials planned, 5 errored, 0 unjudged" in headline
    assert exit_code(summary) == 2


@pytest.mark.parametrize(
    ("only", "code"),
    [(trial(0, error="boom"), 2), (trial(0, correct=None), 2), (trial(0).model_copy(update={"grade": None}), 0)],
)
def test_nothing_graded_is_no_result_rather_than_zero(only, code):
    summary = summarize(make_run(1), [only])
    assert summary.overall.accuracy is None
    assert render(summary, "text").startswith("No result")
    assert "0%" not in render(summary, "text")
    assert exit_code(summary) == code


def test_unknown_usage_is_left_out_of_averages_and_estimates_are_marked():
    trials = [trial(0, tokens=122, cost_usd=0.5, cost_is_estimate=True), trial(1, tokens=None)]
    summary = summarize(make_run(2), trials)
    assert (summary.overall.tokens, summary.overall.cost_usd) == (122, 0.5)
    assert "cost at least ~$0.5000" in render(summary, "text")


def test_outside_text_stays_text():
    hostile = "a | b <img src=x> [/some/dir] (@someone) #12 **bold** `tick` $x$ https://example.com \x1b[31m\n# title"
    trials = [*paired(3, 4, {"correct": False}, {}), trial(0, arm="after", round=5, error=hostile)]
    summary = summarize(make_comparison(3, text=hostile), trials)
    text = render(summary, "text")
    assert "[/some/dir]" in text
    assert "\x1b" not in text
    html = pyromark.html(render(summary, "markdown"), options=pyromark.Options.ENABLE_TABLES)
    assert "<td>a | b &lt;img src=x&gt; [/some/dir]" in html
    assert "**bold** `tick`" in html
    assert not re.search(r"@someone|#12|https:|<img|<h1", re.sub(r"<code>.*?</code>", "", html))


def test_a_comparison_leads_with_the_verdict_then_flips_then_reads():
    trials = paired(3, 4, {"correct": False, "cost_usd": 0.08, "files_read": []}, {"cost_usd": 0.02, "files_read": []})
    trials[1].attempts[0].files_read = ["README.md", "db/pool.py", "docs/db.md"]
    summary = summarize(make_comparison(3), trials)
    text = render(summary, "text")
    assert text.startswith("On these 3 questions, the doc edit made answers more accurate and lowered the cost.")
    marks = ["Accuracy improved: 0% to 100%", "$0.9600 for before", "db/q0", "README.md (changed): opened in 1 of 24"]
    assert sorted(marks, key=text.index) == marks
    assert "24 trials planned" in text
    found = json.loads(render(summary, "json"))
    assert (found["id"], found["questions"], found["calls"], found["errors"]) == ("one", 3, 24, 0)
    assert [doc["path"] for doc in found["docs"]] == ["README.md", "docs/db.md"]
    assert 0 < found["accuracy"]["low"] < found["accuracy"]["high"] == 1
    assert found["cost"]["low"] < found["cost"]["after"] / found["cost"]["before"] < found["cost"]["high"] < 1


@pytest.mark.parametrize(
    ("after", "unit"),
    [({"cost_usd": 0.1}, "usd"), ({}, "tokens"), ({"cost_usd": 0}, "tokens"), ({"tokens": None}, None)],
)
def test_cost_is_in_dollars_only_when_every_answer_has_a_price(after, unit):
    summary = summarize(make_comparison(3), paired(3, 2, {"cost_usd": 0.1}, after))
    assert (summary.cost.unit, summary.cost.verdict) == (unit, "inconclusive")
    assert ("Cost unknown" in render(summary, "text")) == (unit is None)


@pytest.mark.parametrize(
    ("loaded", "reads", "words"),
    [(["README.md"], [], "loaded by"), ([], None, "unknown"), ([], [], "opened in 0 of 12 runs")],
)
def test_a_doc_is_called_unopened_only_where_that_is_known(loaded, reads, words):
    summary = summarize(make_comparison(3, loaded), paired(3, 2, {"files_read": reads}, {"files_read": reads}))
    assert f"README.md (changed): {words}" in render(summary, "text")


def test_a_regression_fails_only_the_gate():
    summary = summarize(make_comparison(3), paired(3, 4, {}, {"correct": False}))
    assert (exit_code(summary), exit_code(summary, fail_on_regressed=True)) == (0, 1)


def test_errors_in_one_arm_are_no_regression():
    summary = summarize(make_comparison(3), paired(3, 4, {}, {"error": "boom"}))
    assert render(summary, "text").startswith("No verdict: 12 of 12 pairs")
    assert (summary.accuracy.verdict, summary.cost.verdict, exit_code(summary)) == (None, None, 2)


def test_a_capped_run_counts_whole_rounds_and_passes_no_gate():
    summary = summarize(make_comparison(3, status="capped"), paired(3, 2, {}, {"correct": False})[:-1])
    assert (summary.rounds_done, summary.missing_pairs, summary.accuracy.verdict) == (1, 0, "inconclusive")
    assert exit_code(summary, fail_on_regressed=True) == 2
    assert render(summary, "text").startswith("The run was cut short. So far, on these 3 questions")
    assert "had no clear effect on accuracy or cost." in render(summary, "text")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("make", [make_run, make_comparison])
def test_scaffold_figures_are_marked_in_every_form(make, format):
    report = render(summarize(make(1, is_informational=True), []), format)
    assert '"is_informational": true' in report or "Informational:" in report


def test_a_bound_near_zero_is_not_rounded_to_it():
    assert [change(each) for each in (0.002, -0.00004, 0, 0.126)] == ["+0.2", "-0.004", "0", "+13"]


def test_two_stored_runs_are_compared_on_what_they_share():
    first, second = make_run(9), make_run(8, rounds=2, id="two")
    second.cases[0].question.question = "Reworded?"
    trials = [[trial(n, correct=False) for n in range(9)], [trial(n, round=r) for n in range(8) for r in (1, 2)]]
    summary = summarize(*join_runs([first, second], trials))
    assert (summary.questions, summary.calls, summary.accuracy.verdict) == (7, 14, "improved")
    assert "unpaired in time" in render(summary, "text").splitlines()[0]
    with pytest.raises(DocsCheckError, match="two different"):
        join_runs([first, first], trials)
    with pytest.raises(DocsCheckError, match="2 arms"):
        join_runs([make_comparison(1), second], trials)


def test_wrong_answers_are_listed_worst_first():
    marks = [(True, False), (False, False), (True, True), (None, True)]
    trials = [trial(n, correct, round=r) for n, both in enumerate(marks) for r, correct in enumerate(both, 1)]
    text = render(summarize(make_run(4, rounds=2), trials), "text")
    assert re.findall(r"db/(q\d) +default +(\S+)", text) == [("q1", "2/2"), ("q0", "1/2")]


@pytest.mark.parametrize("suites", [["db", "db"], ["db", "web"]])
def test_several_suites_get_an_overall_row(suites):
    run = make_run(2)
    run.cases[1].suite = suites[1]
    assert ("overall" in render(summarize(run, []), "text")) == ("web" in suites)
