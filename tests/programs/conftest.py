import os
import shutil

import pytest

from tests.console import running_console
from tests.programs.agents import AGENTS
from tests.programs.model.server import ScriptedModel
from tests.programs.rig import PROGRAMS, Rig, programs_are_installed


def give_up(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(params=AGENTS)
def agent(request):
    """Each agent program in turn. Narrow it with `parametrize("agent", [name, ...], indirect=True)`."""
    return AGENTS[request.param]


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def rig(agent, model, repo, tmp_path_factory):
    if not programs_are_installed():
        give_up(f"the pinned agent programs are not in {PROGRAMS}: run scripts/install-programs")
    return Rig(agent, model, repo, tmp_path_factory.mktemp("rig"))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        give_up("chromium is not on PATH: install your system's package")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def console(repo):
    """The address of the console of `repo`. It has read docs-check.toml by now."""
    with running_console(repo) as address:
        yield address


@pytest.fixture
def page(browser, console):
    """`page.goto("/")` opens the console. A script error, a breach of its policy or an outside request fails."""
    problems = []
    with browser.new_context(base_url=console) as context:
        context.set_default_timeout(10_000)
        context.on("weberror", lambda event: problems.append(event.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        context.on("request", lambda sent: sent.url.startswith((console, "file:")) or problems.append(sent.url))
        yield context.new_page()
    assert not problems
