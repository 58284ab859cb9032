import difflib
import math
import os

import pytest
from docs_bench.comparing.comparison import Effect
from docs_bench.console import charts
from docs_bench.console.results_history import CARDS_PER_PAGE, history_page
from docs_bench.console.results_run import diff_lines
from docs_bench.console.results_summaries import Summaries
from docs_bench.storing.store import Store, StoredRun


@pytest.fixture
def stored(bench, project):
    project.suite("", "")
    bench("run", "--scaffold")
    return project.stored


@pytest.fixture
def summaries(stored):
    return Summaries(Store(stored.folder.parent))


def after_the_report(stored, path):
    """A file system's clock may not have moved on by itself."""
    later = (stored.folder / "report.json").stat().st_mtime + 1
    os.utime(path, (later, later))


def test_a_current_report_spares_reading_the_trials(stored, summaries, monkeypatch):
    monkeypatch.delattr(StoredRun, "trials")
    assert summaries.get(stored.run.id).summary.overall.correct == 2


@pytest.mark.parametrize("checks_each_trial", [True, False])
def test_a_trial_stored_after_the_report_counts(stored, summaries, checks_each_trial):
    summaries.get(stored.run.id)
    trial = stored.trials()[0]
    trial.grade.correct = False
    stored.save(trial)
    after_the_report(stored, stored.trial_path(trial).parent)
    assert summaries.get(stored.run.id, checks_each_trial=checks_each_trial).summary.overall.correct == 1


@pytest.mark.parametrize(("name", "correct"), [("report.json", 2), ("db/q1.default.1.json", 1)])
def test_a_file_damaged_in_place_is_named_and_the_rest_counts(stored, summaries, name, correct):
    summaries.get(stored.run.id)
    (stored.folder / name).write_text("{")
    after_the_report(stored, stored.folder / name)
    summary, unreadable = summaries.get(stored.run.id)
    assert (summary.overall.correct, unreadable) == (correct, [name])


def test_older_runs_are_on_further_pages(stored, summaries):
    store = Store(stored.folder.parent)
    for number in range(CARDS_PER_PAGE):
        store.create(stored.run.model_copy(update={"id": f"9-{number}"}))
    first, second = (history_page(store, summaries, page) for page in (1, 2))
    assert (first.count('class="card run"'), second.count('class="card run"')) == (CARDS_PER_PAGE, 1)
    assert f'"/runs/{stored.run.id}"' in second


def test_lines_that_look_like_headers_keep_their_kind():
    diff = "\n".join(difflib.unified_diff(["same", "-- old"], ["same", "++ new"], "a", "b", lineterm="")) + "\n"
    assert [kind for kind, _ in diff_lines(diff * 2)] == ["file", "file", "hunk", "", "bad", "good"] * 2


def test_an_interval_is_drawn_to_scale_around_no_change():
    assert charts.accuracy_interval(Effect(before=0.4, after=0.6, low=-0.1, high=0.5))[:4] == (40, 70, 100, 5)
    cost = charts.cost_interval(Effect(before=2, after=1, low=0.25, high=1))
    assert cost == (0, 25, 50, round(50 * math.log(1.1, 4), 1), "-75%", "+300%")
