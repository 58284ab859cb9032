import json
import tomllib
from pathlib import Path

from docs_check.harnesses import load_harness
from docs_check.install.hook_entries import new_document
from docs_check.install.launcher import plugin_entries

ROOT = Path(__file__).parents[2]


def test_the_plugin_runs_the_command_that_init_installs():
    expected = new_document(load_harness("claude-code").SETTINGS, plugin_entries())
    found = json.loads((ROOT / "hooks/hooks.json").read_text())
    assert found == expected, f"hooks/hooks.json should hold:\n{json.dumps(expected, indent=2)}"


def test_the_plugin_has_the_version_of_the_package():
    package = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads((ROOT / ".claude-plugin/plugin.json").read_text())["version"] == package["version"]
