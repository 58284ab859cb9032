"""What the docs said before a commit. A doc may since have been moved or split, so any doc of that day counts."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from docs_check.audit.history import History
from docs_check.audit.tokens import tokens_in
from docs_check.findings import Finding
from docs_check.mentions.doc import Mention
from docs_check.mentions.docs import Docs
from docs_check.mentions.voice import asserts, is_current
from docs_check.paths import has_doc_format, is_fixture, is_vendored
from docs_check.words import is_code_shaped

_SHARED_WORDS = 0.5  # from which two lines are versions of one


class Testimony:
    def __init__(self, history: History, docs: Docs) -> None:
        self._history = history
        self._docs = docs
        former = (path for path in history.removals if has_doc_format(path))
        paths = {*docs.paths, *(path for path in former if not (is_vendored(path) or is_fixture(path)))}
        self._paths = sorted(filter(is_current, paths))

    def _text(self, path: str, age: int) -> str:
        """As it was before the commit of that age."""
        steps = self._history.steps.get(path, [])
        if later := bisect_right(steps, age, key=lambda step: step.age):
            return self._history.text_before(steps[later - 1])
        doc = self._docs.get(path)
        return doc.text if doc else ""

    def holds(self, word: str, age: int) -> bool:
        return any(word in self._text(path, age) for path in self._paths)

    def proven(self, findings: Iterable[Finding], commit: str) -> Iterator[Finding]:
        """Those that a doc said before the commit, with the commit as their cause."""
        age = self._history.commits[commit][0].age
        for finding in findings:
            if self._was_said(finding, age):
                yield finding._replace(cause=finding.cause._replace(commit=commit or None))

    def _was_said(self, finding: Finding, age: int) -> bool:
        reference, line = finding.reference, finding.excerpt.strip()
        if finding.rule == "broken-link":  # a link is written anew when its doc moves
            return self.holds(reference[reference.find("#") :] if "#" in reference else reference.lstrip("./"), age)
        own = self._text(finding.path, age)
        if line in own or self.holds(line, age):
            return True
        if not asserts(self.mention_of(finding), None):  # written since, and in the knowledge that the thing is gone
            return False
        if reference in own and (is_code_shaped(reference) or not reference.replace(".", "").isalnum()):
            return True
        texts = (text for path in self._paths if reference in (text := self._text(path, age)))
        return any(_are_alike(line, old) for text in texts for old in text.split("\n") if reference in old)

    def mention_of(self, finding: Finding) -> Mention:
        doc = self._docs.get(finding.path)
        assert doc
        start = doc.line_start(finding.line) + finding.column - 1
        return Mention(doc, start, start + len(finding.reference), doc.region_at(start))


def _are_alike(line: str, other: str) -> bool:
    words, others = set(tokens_in(line)), set(tokens_in(other))
    return len(words & others) >= _SHARED_WORDS * min(len(words), len(others)) and len(words & others) > 1
