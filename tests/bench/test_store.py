import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from docs_bench.records import Attempt, Run, Trial, Usage
from docs_bench.reports import summary_of
from docs_bench.storing.store import Store, safe_name

from docs_check.errors import DocsCheckError


def run_named(name):
    provenance = {"tool_version": "1", "commit": None, "is_dirty": False, "suite_digest": "", "seed": 1}
    return Run(id=name, started_at=datetime.now(UTC), cases=[], arms=[], rounds=1, **provenance)


def trial_of(case):
    attempt = Attempt(answer="17", seconds=1, usage=Usage(harness="fake"), stdout="raw stream")
    return Trial(suite="db", case=case, arm="default", round=1, attempts=[attempt])


@pytest.fixture
def stored(tmp_path):
    return Store(tmp_path).create(run_named("1"))


def test_any_id_gets_a_portable_file_of_its_own(stored):
    ids = ["a", "A", "a/b", "a_b", "../../x", "nul", "a:b?", "é", "e\u0301", "x" * 300, "a\n", "."]
    for case in ids:
        stored.save(trial_of(case))
    assert sorted(trial.case for trial in stored.trials()) == sorted(ids)
    names = {safe_name(case).lower() for case in ids}
    assert len(names) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9_~-]{1,60}", name) and name != "nul" for name in names)


def test_raw_output_lies_beside_the_trial_and_survives_a_second_save(stored):
    stored.save(trial_of("a"))
    stored.save(*stored.trials())
    assert "raw stream" not in (stored.folder / "db/a.default.1.json").read_text()
    assert (stored.folder / "db/a.default.1.agent-1.stdout").read_text() == "raw stream"


def test_a_corrupt_trial_is_flagged_and_never_overwritten(stored):
    stored.save(trial_of("a"))
    (stored.folder / "db/b.default.1.json").write_text('{"half')
    assert [trial.case for trial in stored.trials()] == ["a"]
    assert stored.unreadable == ["db/b.default.1.json"]

    stored.save(trial_of("b"))
    assert [path.read_text() for path in stored.folder.glob("db/*.corrupt-*")] == ['{"half']


def test_a_newer_format_is_refused_and_other_runs_still_load(stored, tmp_path):
    store = Store(tmp_path)
    (store.create(run_named("2")).folder / "config.json").write_text('{"format_version": 2}')
    with pytest.raises(DocsCheckError, match=r"format 2.*Upgrade"):
        store.open()
    assert ([each.run.id for each in store.runs()], store.unreadable) == (["1"], ["2"])


def test_an_existing_folder_is_never_reused(stored, tmp_path):
    with pytest.raises(DocsCheckError, match="exists already"):
        Store(tmp_path).create(run_named("1"))
    with pytest.raises(DocsCheckError, match="There is no run"):
        Store(tmp_path).open("../1")


def test_a_run_of_format_1_loads_with_every_field():
    stored = Store(Path(__file__).with_name("fixtures")).open("format-1")
    for record, path in [
        (stored.run, stored.folder / "config.json"),
        *((t, stored.trial_path(t)) for t in stored.trials()),
    ]:
        assert record.model_dump(mode="json", exclude_unset=True) == json.loads(path.read_text())
    assert [arm.overall.correct for arm in summary_of(stored).arms] == [0, 1]
