"""What an agent is asked. A template is Jinja; a question is only ever a value in it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from docs_bench.records import Question
from docs_check.config import Config
from docs_check.data import data_folder
from docs_check.errors import DocsCheckError

BUILT_IN_PROFILES = ("small", "medium", "large", "api")
QUESTION_LABEL = "Question: "  # as in templates/prompts/question.jinja

_ENVIRONMENT = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def question_prompt(question: Question, roots: Sequence[str], template: str) -> str:
    """A template that does not place the question is guidance, and the question follows it."""
    if _places_question(template, tuple(roots)):
        return _fill(template, question.question, roots)
    guidance = _fill(template, question.question, roots)
    return f"{guidance}\n\n{built_in_prompt('question', question=question.question, roots=roots)}".strip()


def task_prompt(task: str, template: str) -> str:
    """A template places the task as `question`, or else the task follows it."""
    parts = [_fill(template, task, ()), "" if _places_question(template, ()) else f"Task: {task.strip()}"]
    return "\n\n".join(filter(None, [*parts, built_in_prompt("task/outcome")]))


def load_template(profile_name: str | None, config: Config, *, for_tasks: bool = False) -> str:
    """The profile's own prompt, or else the built-in one of that name, or else the default."""
    folder = "task/" if for_tasks else ""
    if not profile_name:
        return _built_in(f"{folder}default")
    profile = config.profiles.get(profile_name)
    if profile and profile.prompt:
        return _read_template(Path(profile.prompt))
    if profile_name in BUILT_IN_PROFILES:
        return _built_in(f"{folder}{profile_name}")
    if profile is None:
        names = ", ".join(dict.fromkeys([*config.profiles, *BUILT_IN_PROFILES]))
        raise DocsCheckError(f"there is no profile {profile_name!r}; use one of: {names}")
    return _built_in(f"{folder}default")


def built_in_prompt(name: str, **values: object) -> str:
    return _compiled(_built_in(name)).render(values).strip()


@cache
def _built_in(name: str) -> str:
    return Path(data_folder("templates"), "prompts", f"{name}.jinja").read_text(encoding="utf-8")


@cache
def _compiled(text: str) -> Template:
    return _ENVIRONMENT.from_string(text)


@cache
def _places_question(text: str, roots: tuple[str, ...]) -> bool:
    return _fill(text, "one", roots) != _fill(text, "another", roots)


def _fill(text: str, question: str, roots: Sequence[str]) -> str:
    try:
        return _compiled(text).render(question=question, roots=list(roots)).strip()
    except TemplateSyntaxError as error:
        advice = "put literal braces between {% raw %} and {% endraw %}"
        raise DocsCheckError(f"line {error.lineno} of the prompt is not valid Jinja ({error}); {advice}") from error
    except Exception as error:  # a template's expression can raise anything
        raise DocsCheckError(f"the prompt cannot be filled ({error}); it may use `question` and `roots`") from error


def _read_template(path: Path) -> str:
    """Try it now, so that a mistake shows before anything is spent."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        _fill(text, "Why?", ["src"])
    except OSError as error:
        raise DocsCheckError(f"{path}: cannot be read ({error.strerror}); mend the profile's `prompt`") from error
    except UnicodeDecodeError as error:
        raise DocsCheckError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except DocsCheckError as error:
        raise DocsCheckError(f"{path}: {error}") from error
    return text
