"""Let the rules judge today's docs against today's code, with a few files put back as they were before a commit."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from docs_check.audit.code import WholeCode
from docs_check.audit.history import History, Step
from docs_check.audit.testimony import Testimony
from docs_check.change.change import Change
from docs_check.change.snapshot import Earlier
from docs_check.config import Config
from docs_check.facts.lost import LostName, lost_names
from docs_check.findings import Finding
from docs_check.mentions.voice import is_current
from docs_check.rules.names import load_rule
from docs_check.subject import Subject
from docs_check.words import fold


class Today(Subject):
    """The work tree as if every file had just been added, so that the size rules and the link rule see all of it."""

    code: WholeCode

    def __init__(self, history: History, config: Config) -> None:
        super().__init__(Change(history.today, dict.fromkeys(history.today.entries)), config)
        self.history = history
        self.code = WholeCode(history.today, self.own_folders)
        self.targets_before = self.targets  # so that only a link that is surely broken counts
        self.testimony = Testimony(history, self.docs)
        paths = sorted(filter(is_current, self.docs.paths))
        self.current_docs = [doc for path in paths if (doc := self.docs.get(path))]

    def findings(self, *rules: str) -> Iterator[Finding]:
        return _run(self, rules)


class Replay(Subject):
    """The change from the steps' old files to today, so that a replacement is what the name or path is called today.

    Of the names that were lost, only the folded `words` are looked at.
    """

    def __init__(self, today: Today, steps: list[Step], words: Collection[str] = ()) -> None:
        history = today.history
        moves = {step.path: new for step in steps if (new := history.path_today(step.path)) and new != step.path}
        earlier: dict[str, Earlier] = dict.fromkeys(moves.values())
        change = Change(history.today, earlier | {step.path: step.old for step in steps})
        change.moves = moves
        super().__init__(change, today.config)
        self.code, self.docs, self.project, self.targets = today.code, today.docs, today.project, today.targets
        self._testimony = today.testimony
        self._commit = steps[0].commit
        self._words = words

    @cached_property
    def lost_names(self) -> list[LostName]:
        asked = ((edit, {word for word in edit.removed_words if fold(word) in self._words}) for edit in self.edits)
        return [lost for edit, words in asked for lost in lost_names(edit, words)] if self._words else []

    def findings(self, *rules: str) -> Iterator[Finding]:
        return _run(self, rules)

    def proven(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        return self._testimony.proven(findings, self._commit)


def _run(subject: Subject, rules: Iterable[str]) -> Iterator[Finding]:
    return (each for name in rules if name not in subject.config.disable for each in load_rule(name).check(subject))


def by_commit(steps: Iterable[Step]) -> Mapping[str, list[Step]]:
    """Newest first."""
    grouped: dict[str, list[Step]] = {}
    for step in sorted(set(steps), key=lambda step: step[:3]):
        grouped.setdefault(step.commit, []).append(step)
    return grouped
