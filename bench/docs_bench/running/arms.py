"""Turns flags and profiles into arms."""

from docs_bench.agents import COMMAND, READER, load_agent
from docs_bench.files.sources import Source
from docs_bench.prompts import load_template
from docs_bench.records import Arm
from docs_check.config import Config
from docs_check.errors import DocsCheckError


def build_arm(
    name: str,
    source: Source,
    config: Config,
    *,
    agent: str | None = None,
    model: str | None = None,
    profile: str | None = None,
    scaffold: bool = False,
    for_tasks: bool = False,
) -> Arm:
    """A flag wins over the profile, and the profile over `[bench]`."""
    settings = config.profiles.get(profile or "")
    if settings:
        agent, model = agent or settings.agent or (COMMAND if settings.command else None), model or settings.model
    agent = agent or config.bench.agent
    load_agent(agent, config, profile)  # an unknown name is an error in every mode
    return Arm(
        name=name,
        agent=READER if scaffold else agent,
        model=None if scaffold else model,
        profile=profile if settings and not scaffold else None,
        models=(settings.models or {}) if settings and not scaffold else {},
        template=load_template(profile, config, for_tasks=for_tasks),
        docs=source.docs,
        digest=source.digest,
    )


def profile_names(text: str | None) -> list[str]:
    """The names in `--profile a,b`."""
    if text is None:
        return []
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not names or len(set(names)) < len(names):
        raise DocsCheckError(f"--profile takes different names with commas between them, not {text!r}.")
    return names
