"""`bench generate --agent`: fills each suite with a model's drafts, and tells what it did."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from docs_bench.agents import READER, load_agent
from docs_bench.files.sources import private_folders, work_tree_source
from docs_bench.generate.draft import draft_questions
from docs_bench.generate.fill import Suite, add_questions
from docs_bench.records import Limits
from docs_bench.running.budget import Budget, caps
from docs_bench.running.calls import Caller
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.output.text import count


def drafter_for(config: Config, name: str, model: str | None, limits: Limits) -> Caller:
    if name == READER:
        raise DocsCheckError("The built-in reader has no model to draft with. Leave out --agent.")
    agent = load_agent(name, config)
    agent.preflight(model)
    hidden = (Path(config.target_repo), *private_folders(config).values())
    return Caller(name, agent, model, "read", hidden, limits, Budget(*caps(limits, config), []))


def fill_by_drafting(config: Config, suites: list[Suite], limit: int, dry_run: bool, drafter: Caller) -> Iterator[str]:
    source = work_tree_source(config)
    for suite in suites:
        verb = "would ask" if dry_run else "asking"
        yield f"{suite.shown}: {verb} {drafter.label} for {count(limit, 'question')}, in one call."
        if dry_run:
            continue
        drafted = draft_questions(source, suite.roots, suite.questions, limit, drafter)
        yield from (f"  left out {number}: {why}" for why, number in Counter(drafted.rejections).items())
        yield from add_questions(suite, drafted.questions, dry_run)
    if (cost := drafter.budget.cost_usd) is not None:
        yield f"Spent about ${cost:.2f}."
