"""Turns flags and profiles into arms."""

from docs_bench.agents import READER, load_agent
from docs_bench.prompts import load_template
from docs_bench.records import Arm
from docs_bench.sources import Source
from docs_check.config import Config, Profile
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
) -> Arm:
    """A flag wins over the profile, and the profile over `[bench]`."""
    settings = config.profiles.get(profile or "", Profile(None, None, None))
    agent = agent or settings.agent or config.bench.agent
    load_agent(agent, config)  # an unknown name is an error in every mode
    return Arm(
        name=name,
        agent=READER if scaffold else agent,
        model=None if scaffold else model or settings.model,
        template=load_template(profile, config),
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
