"""The real Claude Code makes a doc stale, is told the line once, and mends it."""

import pytest

pytestmark = [pytest.mark.programs, pytest.mark.parametrize("agent", ["claude-code"], indirect=True)]

CODE = """
    def load_config(path):
        with open(path) as file:
            return dict(line.split("=") for line in file)
"""
README = """
    # App

    Settings live in one file.

    Call `load_config(path)` once at start-up.
"""
PLACE = "README.md:5"


@pytest.fixture(autouse=True)
def wired_repo(rig, repo):
    repo.commit({"app/config.py": CODE, "README.md": README})
    init = rig.run(["docs-check", "init", "--agent", "claude-code"])
    assert init.returncode == 0, init.stderr
    repo.commit()


def rename_in(agent, path):
    return agent.shell(f"perl -pi -e s/load_config/read_config/ {path}")


def nudged(run):
    return [PLACE in request.news for request in run.requests]


def test_a_rename_is_told_once_and_the_agent_mends_the_doc(rig, agent, repo):
    script = [
        rename_in(agent, "app/config.py"),
        agent.finish(),
        rename_in(agent, "README.md"),
        agent.finish(),
    ]
    run = rig.prompt("Rename the function that loads the settings.", script)

    assert run.returncode == 0, run.stdout
    assert nudged(run) == [False, False, True, False]
    assert "load_config" in run.requests[2].news
    assert "read_config" in run.requests[2].news
    assert "`read_config(path)`" in (repo.root / "README.md").read_text()
    assert repo.report()["findings"] == []


def test_an_agent_that_declines_is_not_told_again(rig, agent):
    script = [rename_in(agent, "app/config.py"), agent.finish(), agent.finish("I leave the README as it is.")]
    run = rig.prompt("Rename the function that loads the settings.", script)

    assert run.returncode == 0, run.stdout
    assert nudged(run) == [False, False, True]


def test_a_turn_that_keeps_the_docs_true_ends_in_silence(rig, agent, repo):
    run = rig.prompt("Rename it everywhere.", [rename_in(agent, "app/config.py README.md"), agent.finish()])

    assert run.returncode == 0, run.stdout
    assert "def read_config" in (repo.root / "app/config.py").read_text()
    assert nudged(run) == [False, False]
