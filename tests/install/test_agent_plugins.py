import json

import pytest

from docs_check.errors import DocsCheckError
from docs_check.install.agent_plugins import (
    PLUGIN_FILES,
    agent_plugin_health,
    plan_agent_plugin,
    plan_agent_plugin_removal,
)
from docs_check.install.launcher import plan_record
from docs_check.install.plan import Note, apply
from docs_check.install.project import find_project


@pytest.fixture(params=PLUGIN_FILES)
def harness(request):
    return request.param


@pytest.fixture
def project(repo):
    return find_project(repo.root)


@pytest.fixture
def plugin(project, harness):
    apply(plan_agent_plugin(project, harness, force=False) + plan_record(project))
    return project.root / PLUGIN_FILES[harness]


def test_the_plugin_is_live_and_names_no_path_of_this_machine(project, harness, plugin):
    assert agent_plugin_health(project, harness).is_live
    assert str(project.root) not in plugin.read_text()
    assert (project.git_dir / "docs-check/program").read_text().strip() not in plugin.read_text()


@pytest.mark.parametrize(
    "save",
    [bytes, bytes.rstrip, lambda text: text.replace(b"\n", b"\r\n"), lambda text: b"\xef\xbb\xbf" + text],
    ids=["as written", "no final newline", "CRLF", "byte-order mark"],
)
def test_a_second_run_changes_nothing(project, harness, plugin, save):
    plugin.write_bytes(save(plugin.read_bytes()))

    assert [step.is_done for step in plan_agent_plugin(project, harness, force=False)] == [True]
    assert agent_plugin_health(project, harness).is_live


def test_only_force_rewrites_an_edited_plugin(project, harness, plugin):
    written = plugin.read_bytes()
    plugin.write_bytes(written + b"// caf\xe9\n")

    assert [type(step) for step in plan_agent_plugin(project, harness, force=False)] == [Note]
    apply(plan_agent_plugin(project, harness, force=True))
    assert plugin.read_bytes() == written


def test_a_file_without_the_marker_is_left_alone(project, harness, plugin):
    plugin.write_text("export default {}\n")

    with pytest.raises(DocsCheckError, match="not docs-check's own file"):
        plan_agent_plugin(project, harness, force=True)
    assert plan_agent_plugin_removal(project, harness) == []
    assert agent_plugin_health(project, harness) is None


def test_removal_keeps_other_plugins(project, harness, plugin):
    plugin.with_name("mine.js").touch()
    apply(plan_agent_plugin_removal(project, harness))

    assert [path.name for path in plugin.parent.iterdir()] == ["mine.js"]
    assert agent_plugin_health(project, harness) is None


def test_a_program_that_cannot_start_is_not_live(project, harness, plugin, program):
    program("echo No module named docs_check >&2; exit 1")

    assert_dead(project, harness, "No module named docs_check")


def test_a_plugin_without_its_command_is_not_live(project, harness, plugin):
    plugin.write_text(plugin.read_text().partition("const COMMAND")[0])

    assert_dead(project, harness, "--force")


def test_a_plugin_that_the_user_switched_off_is_not_live(project, harness, plugin, tmp_path, monkeypatch):
    settings = tmp_path / "settings.json"
    settings.write_text(json.dumps({"disabledPlugins": [str(plugin)]}))
    monkeypatch.setenv("CLINE_GLOBAL_SETTINGS_PATH", str(settings))
    monkeypatch.setenv("OPENCODE_PURE", "1")

    assert_dead(project, harness, {"cline": "disabledPlugins", "opencode": "OPENCODE_PURE"}[harness])


def assert_dead(project, harness, cause):
    health = agent_plugin_health(project, harness)
    assert not health.is_live
    assert cause in health.detail
