"""Any pair of trees gets an answer, and the same one whatever the caches hold."""

import shutil
from contextlib import closing

import pytest

from docs_check.audit.run import audit
from docs_check.change.git import Git
from docs_check.config import load_config
from docs_check.engine import check_uncommitted
from docs_check.rules.names import RULE_NAMES
from tests.faults.worlds import World
from tests.repo import Repo

FEW_SEEDS = (7, 11, 34)  # together they reach every rule


def answers(repo):
    with closing(Git(str(repo.root))) as git:
        config = load_config(git.root)._replace(review="always", agent_file_max_lines=10)
        status = git.status(untracked=True)
        return check_uncommitted(git, status, config), audit(git, status, config, lambda *_: None)


@pytest.mark.parametrize("seeds", [FEW_SEEDS, pytest.param(range(40), marks=pytest.mark.programs)])
def test_any_change_gets_the_same_answer_cold_and_warm(tmp_path, seeds):
    reached = set()
    for seed in seeds:
        repo = World(seed).build(Repo.create(tmp_path / str(seed)))
        check, everything = cold = answers(repo)
        assert answers(repo) == cold, seed
        for each in [*check.findings, *everything.findings]:
            assert not each.excerpt or each.excerpt.startswith(each.reference.split("\n")[0], each.column - 1), seed
        reached |= {each.rule for each in check.findings}
        reached |= {name for name, found in [("review", check.review), ("all", everything.findings)] if found}
    assert reached == {*RULE_NAMES, "review", "all"}


def test_the_caches_of_an_earlier_tree_change_no_answer(repo):
    for seed in FEW_SEEDS[:2]:
        World(seed).build(repo)
        warm = answers(repo)
    shutil.rmtree(repo.root / ".git/docs-check")
    assert answers(repo) == warm
