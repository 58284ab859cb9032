"""The action, the recipes and the SARIF report, held against the validators of .ci/install-validators."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from docs_check.findings import Report
from docs_check.output.sarif import as_sarif
from tests.output.test_ci_formats import CALL, EVERY_KIND, renamed
from tests.programs.conftest import give_up

pytestmark = pytest.mark.programs

ROOT = Path(__file__).parents[2]
VALIDATORS = Path(os.environ.get("DOCS_CHECK_VALIDATORS") or Path.home() / ".cache/docs-check-validators").resolve()
*WORKFLOWS, GITLAB = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"))
ACTION = (ROOT / "action.yml").read_text(encoding="utf-8")


def validate(repo, *command):
    if not (VALIDATORS / "sarif.json").exists():
        give_up(f"the validators are not in {VALIDATORS}: run .ci/install-validators")
    path = os.pathsep.join([str(VALIDATORS / "linters/bin"), str(VALIDATORS / "schemas/bin"), os.environ["PATH"]])
    done = subprocess.run(command, cwd=repo.root, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_sarif_fits_the_schema(repo):
    found = renamed(repo, {"README.md": CALL}).run("--format", "sarif").stdout
    reports = {"found.json": found, "odd.json": as_sarif(EVERY_KIND), "clean.json": as_sarif(Report([], []))}
    # One pattern of the schema has a lone `]`, which a Unicode-mode regex refuses.
    schema = ["--regex-variant", "nonunicode", "--schemafile", VALIDATORS / "sarif.json"]
    validate(repo.write(reports), "check-jsonschema", *schema, *reports)


@pytest.mark.parametrize("workflow", WORKFLOWS, ids=range(len(WORKFLOWS)))
def test_a_recipe_passes_actionlint_with_the_real_inputs(repo, workflow):
    local = workflow.replace("uses: OWNER/docs-check@REF", "uses: ./")
    validate(repo.write({"action.yml": ACTION, ".github/workflows/docs.yml": local}), "actionlint")


def test_the_steps_of_the_action_pass_actionlint(repo):
    """actionlint reads steps only in a workflow, so they are put in one."""
    head, steps = ACTION.split("  steps:\n")
    inputs = "".join(f"      {name}: {{type: string}}\n" for name in re.findall(r"(?m)^  ([\w-]+):$", head))
    job = f"jobs:\n  action:\n    runs-on: ubuntu-latest\n    steps:\n{steps}"
    validate(
        repo.write({".github/workflows/a.yml": f"on:\n  workflow_call:\n    inputs:\n{inputs}{job}"}), "actionlint"
    )
    validate(repo, "check-jsonschema", "--builtin-schema", "github-actions", ROOT / "action.yml")
    validate(repo, "shellcheck", *(ROOT / "action").iterdir())


def test_expressions_reach_the_shell_only_through_variables():
    assert all(re.match(r" +[A-Z_]+: ", line) for line in ACTION.splitlines() if "${{" in line)


def test_the_gitlab_recipe_fits_the_schema(repo):
    validate(repo.write({"ci.yml": GITLAB}), "check-jsonschema", "--builtin-schema", "gitlab-ci", "ci.yml")
