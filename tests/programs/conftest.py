import os

import pytest

from tests.programs.agents import AGENTS
from tests.programs.model.server import ScriptedModel
from tests.programs.rig import PROGRAMS, Rig, programs_are_installed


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
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"the pinned agent programs are not in {PROGRAMS}: run scripts/install-programs")
    return Rig(agent, model, repo, tmp_path_factory.mktemp("rig"))
