"""Picks a spread of the questions that the code suggests."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from posixpath import normpath

from docs_bench.generate.definitions import defaults, places
from docs_bench.generate.environment import variables
from docs_bench.generate.flags import flags
from docs_bench.generate.lead import Lead, looks_secret
from docs_bench.generate.scripts import scripts
from docs_bench.generate.survey import Survey
from docs_bench.grading import stands_in
from docs_bench.records import Question
from docs_check.paths import is_under
from docs_check.words import fold, kebab

_MAX_ID_LENGTH = 60


def derive_questions(survey: Survey, roots: Sequence[str]) -> list[Question]:
    """The best first, with the kinds taking turns."""
    leads = [lead for find in (defaults, flags, variables, scripts, places) for lead in find(survey)]
    by_kind = defaultdict(list)
    for lead in _sound(leads):
        if _is_within(lead.path, roots):
            by_kind[lead.kind].append(lead)
    turns = zip_longest(*map(_best_first, by_kind.values()))
    facts: dict[tuple[str, str], Lead] = {}
    for lead in filter(None, chain.from_iterable(turns)):
        # A flag and the parameter behind it have one default.
        facts.setdefault((fold(lead.subject.split()[-1]), lead.answer), lead)
    return [_question(lead) for lead in facts.values()]


def question_id(*words: str) -> str:
    text = " ".join(words)
    slug = kebab(text)
    if len(slug) <= _MAX_ID_LENGTH and text.isascii():
        return slug
    return f"{slug[: _MAX_ID_LENGTH - 9]}-{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"


def _is_within(path: str, roots: Sequence[str]) -> bool:
    """The maintainers' own scripts count only where a root names them."""
    folders = [normpath(root) for root in roots or ["."]]
    return any(not is_under(path, "scripts") if folder == "." else is_under(path, folder) for folder in folders)


def _sound(leads: list[Lead]) -> list[Lead]:
    """One for each id, with a single answer that it does not give away."""
    answers = defaultdict(set)
    for lead in leads:
        answers[lead.question].add(lead.answer)
    sound: dict[str, Lead] = {}
    for lead in leads:
        # Also as a piece of a longer name, which an answer may well cut up.
        is_given_away = any(stands_in(lead.answer, text) for text in (lead.question, lead.question.replace("-", " ")))
        if len(answers[lead.question]) == 1 and not is_given_away and not looks_secret(lead.question):
            sound.setdefault(question_id(lead.kind, lead.subject), lead)
    return list(sound.values())


def _best_first(leads: list[Lead]) -> list[Lead]:
    """Each further question on one file counts for less."""
    taken: Counter[str] = Counter()
    worth = {}
    for lead in sorted(leads, key=lambda lead: -lead.appeal):
        taken[lead.path] += 1
        worth[lead] = lead.appeal / taken[lead.path]
    return sorted(worth, key=lambda lead: -worth[lead])


def _question(lead: Lead) -> Question:
    return Question(
        id=question_id(lead.kind, lead.subject),
        question=lead.question,
        ground_truth=f"{lead.truth} in `{lead.path}`.",
        expect=[lead.answer],
        difficulty="easy",
        tags=["generated", lead.kind],
        reviewed=False,
    )
