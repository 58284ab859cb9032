from contextlib import closing
from http.client import HTTPConnection

import pytest
from docs_bench.tasks.evidence import record_result
from docs_bench.tasks.task import Task, TaskScore
from playwright.sync_api import expect

from tests.bench.project import Project

pytestmark = pytest.mark.programs

MARKUP = "<img src=x onerror=alert(1)>é"


@pytest.fixture
def project(repo, tmp_path):
    return Project(repo, tmp_path / "agent")


def bench(project, *args):
    stdout, stderr = project.start(*args).communicate()
    assert stdout, stderr
    return stdout


@pytest.fixture
def comparison(project):
    project.suite(*[f"[read README.md] {MARKUP}"] * 3)
    project.repo.write({"README.md": f"# Pool\n\nThe pool keeps 5 connections. {MARKUP}\n"})
    bench(project, "compare")
    return project.stored


def check_comparison(page):
    expect(page.locator("h1")).to_contain_text("the doc edit made answers less accurate")
    accuracy = page.locator(".interval").first
    expect(accuracy).to_be_in_viewport()
    span, zero = (accuracy.locator(part).bounding_box() for part in (".span", ".zero"))
    assert span["x"] + span["width"] < zero["x"]
    expect(page.locator(".diff .good")).to_have_text(f"+The pool keeps 5 connections. {MARKUP}")
    expect(page.locator(".flip")).to_have_count(3)
    before, after = page.locator(".flip").first.locator(".answer").all()
    expect(before).to_contain_text("keeps 17")
    expect(after).to_contain_text(f"keeps 5 connections. {MARKUP}")
    assert before.bounding_box()["y"] == after.bounding_box()["y"]
    expect(page.locator("main")).to_contain_text("README.md (changed): opened in")
    expect(page.locator("img")).to_have_count(0)


def test_a_comparison_is_reached_by_keyboard_and_fits_a_narrow_window(comparison, page):
    page.goto("/")
    page.locator(".run a").press("Enter")
    check_comparison(page)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_html_report_shows_the_same_from_one_file(comparison, project, page, tmp_path):
    report, requests = tmp_path / "report.html", []
    report.write_text(bench(project, "report", "--format=html"), encoding="ascii")
    page.on("request", lambda sent: requests.append(sent.url))
    page.goto(report.as_uri())
    check_comparison(page)
    assert requests == [report.as_uri()]
    expect(page.locator("a:not([href^='#'])")).to_have_count(0)


def test_history_leads_to_the_judges_reason(project, page):
    project.suite(f"[say {MARKUP}]", "[crash]", judged=True)
    bench(project, "run", "--retries=0")
    page.goto("/")
    expect(page.locator(".run dd")).to_have_text(["120", "at least $0.2500", "1", "fake"])
    page.locator(".run a").click()
    for name in ("db", "q1", "round 1"):
        page.get_by_role("link", name=name, exact=True).first.click()
    expect(page.locator("main")).to_contain_text("The judge's reason (score 4 of 5): It agrees.")
    expect(page.locator(".answer").first).to_have_text(MARKUP)


def test_a_trend_joins_runs_and_comparisons_but_keeps_the_scaffold_apart(comparison, project, page):
    bench(project, "run")
    bench(project, "run", "--scaffold")
    page.goto("/")
    scaffold, agent = page.locator("section:has(.trend)").all()
    expect(scaffold).to_contain_text("informational")
    expect(page.locator(".run").first).to_contain_text("informational")
    expect(agent.locator(".trend").first.locator(".point")).to_have_count(2)
    agent.locator(".point").first.click()
    expect(page.locator("h1")).to_have_text("db: before 100%, after 0%")


def test_a_run_is_in_progress_only_while_its_process_lives(comparison, page):
    comparison.update(status="started")
    with comparison.locked():
        page.goto("/")
        expect(page.locator(".run")).to_contain_text("in progress")
    page.goto(f"/runs/{comparison.run.id}")
    expect(page.locator("main")).to_contain_text("was interrupted. To go on: docs-check bench compare --resume")


def test_damaged_files_are_flagged_and_the_rest_shows(comparison, project, page):
    bench(project, "run", "--scaffold")
    other = project.stored.folder
    for path in (other / "config.json", comparison.folder / "report.json", comparison.folder / "db/q1.after.1.json"):
        path.write_text("{")
    page.goto("/")
    expect(page.locator(".notice")).to_contain_text(f"{other.name}/config.json is damaged")
    page.locator(".run a").click()
    expect(page.locator(".notice")).to_contain_text("report.json, db/q1.after.1.json")
    page.get_by_role("link", name="db", exact=True).first.click()
    page.get_by_role("link", name="unreadable").click()
    expect(page.locator("main")).to_contain_text("q1.after.1.json is damaged")
    page.goto(f"/runs/{other.name}")
    expect(page.get_by_role("alert")).to_contain_text("config.json is damaged")


def test_only_stored_names_are_found(comparison, console):
    def status(path):
        """A browser would resolve `..` itself."""
        with closing(HTTPConnection(console.removeprefix("http://"))) as connection:
            connection.request("GET", path)
            return connection.getresponse().status

    (comparison.folder.parent.parent / "config.json").write_text(comparison.run.model_dump_json())
    run = f"/runs/{comparison.run.id}"
    trial = f"{run}/trial?suite=db&case=q1&arm="
    assert status(f"{trial}after&round=1") == 200
    wrong = ["/runs/..", f"{run}/suite?suite=..", f"{run}/case?suite=db&case=../q1", f"{trial}../after"]
    for path in (*wrong, f"{trial}after&round=../1", f"{trial}after&round=99", f"{trial}after&round={'9' * 400}"):
        assert status(path) == 404, path


def test_task_results_have_a_column_for_each_tool(project, page):
    task = Task(id="rename", prompt=MARKUP)
    record_result(project.config, task, "one", TaskScore(passed=True, outcome="completed"), "")
    record_result(project.config, task, "two", TaskScore(outcome="completed").failing("The tests fail."), "")
    page.goto("/")
    expect(page.locator(".trend")).to_have_count(0)
    page.get_by_role("link", name="Task results").click()
    expect(page.locator("thead th")).to_have_text(["Task", "one", "two"])
    expect(page.locator("tbody td")).to_contain_text(["pass", "fail"])
    page.locator("tbody a").last.click()
    page.get_by_role("link", name="round 1").click()
    expect(page.locator("li")).to_have_text("The tests fail.")
    page.get_by_role("link", name="Run of").click()
    expect(page.locator("table").first).to_contain_text(MARKUP)


@pytest.mark.parametrize(("path", "command"), [("/", "docs-check bench run"), ("/tasks", "docs-check bench task run")])
def test_an_empty_page_names_the_command_that_fills_it(page, path, command):
    page.goto(path)
    expect(page.locator(".empty")).to_contain_text(command)
