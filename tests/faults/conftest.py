import pytest

from tests.turn.test_turns import FILES, Agent


@pytest.fixture
def agent(repo):
    return Agent(repo.commit(FILES))
