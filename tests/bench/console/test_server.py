"""Every request goes to the console that this module starts."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from docs_bench.console import auditing
from docs_bench.console.drafts import version_of
from docs_bench.console.server import listen
from docs_bench.suites import read_suite

from tests.console import running_console
from tests.repo import Repo

QUESTION = {"id": "one", "question": "Secret?", "ground_truth": "Yes"}


class Console:
    def __init__(self, repo, address):
        self.repo, self.address = repo, address
        self.port = int(address.rpartition(":")[2])
        self.suites = repo.root / ".docs-check/suites"

    def send(self, path, form=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        headers = {name: value for name, value in ({"Origin": self.address} | headers).items() if value}
        connection.request("GET" if form is None else "POST", path, urlencode(form or {}), headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def suite(self, name, *questions):
        self.repo.write({f".docs-check/suites/{name}.json": json.dumps(questions)})
        return self.suites / f"{name}.json"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        repo = Repo.create(tmp_path_factory.mktemp("console") / "repo")
        repo.write({"docs-check.toml": ""})
        patch.setenv("DOCS_CHECK_CONFIG", str(repo.root / "docs-check.toml"))
        patch.setenv("DOCS_CHECK_SUITES_DIR", ".docs-check/suites")
        with running_console(repo) as address:
            patch.undo()
            yield Console(repo, address)


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_taken_port_is_named(started):
    done = started.repo.run("bench", "ui", "--port", str(started.port))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"docs-check: Port {started.port} is taken")


@pytest.mark.parametrize("host", ["example.com", "localhost.example.com", "127.0.0.1:80@example.com"])
def test_a_foreign_host_is_refused(started, host):
    assert started.send("/questions", Host=host, Origin=None).status == 403


def test_localhost_is_answered_on_a_forwarded_port(started):
    assert started.send("/questions", Host="localhost:9000", Origin=None).status == 200


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1", None])
def test_a_write_from_a_foreign_origin_is_refused(started, origin):
    path = started.suite("origin")
    assert started.send("/questions/edit?suite=origin", QUESTION, Origin=origin).status == 403
    assert read_suite(path) == []


@pytest.mark.parametrize("path", ["/questions", "/static/console.js", "/nowhere"])
def test_every_answer_has_the_policy(started, path):
    policy = started.send(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_no_name_reaches_outside_the_suites_folder(started):
    started.suite("inside")
    outside = started.suite("../outside", QUESTION)
    (started.suites / "link.json").symlink_to(outside)
    for name in ("../outside", str(outside.resolve().with_suffix("")), "link", "nul\0"):
        query = urlencode({"suite": name})
        assert "Secret" not in started.send(f"/questions?{query}").text
        assert started.send(f"/questions/edit?{query}", QUESTION | {"id": "two"}).status == 400
        assert started.send("/questions/suites", {"name": name}).status == 400
    assert started.send("/questions/suites", {"name": "../new"}).status == 400
    assert started.send("/static/../base.html").status == 404
    assert json.loads(outside.read_text()) == [QUESTION]
    assert {path.name for path in started.suites.parent.iterdir()} == {"suites", "outside.json"}


def test_twenty_edits_at_once_lose_none(started):
    path = started.suite("busy", *(QUESTION | {"id": f"old{n}"} for n in range(10)))
    edits = [(f"review?suite=busy&id={each.id}", {"version": version_of(each)}) for each in read_suite(path)]
    edits += [("edit?suite=busy", QUESTION | {"id": ""})] * 10
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(lambda edit: started.send(f"/questions/{edit[0]}", edit[1]).status, edits))
    assert statuses == [303] * 20
    assert [question.reviewed for question in read_suite(path)] == [True] * 10 + [False] * 10


def test_an_audit_asked_for_during_another_follows_it(monkeypatch):
    entered, release, outcomes = threading.Event(), threading.Event(), iter(["first", "second"])
    monkeypatch.setattr(auditing, "_audit", lambda *_: (entered.set(), release.wait(10), next(outcomes))[-1])
    auditor = auditing.Auditor(".")
    auditor.start()
    assert entered.wait(10)
    auditor.start()
    assert auditor.outcome is None
    release.set()
    assert auditor.idle.wait(10)
    assert auditor.outcome == "second"
