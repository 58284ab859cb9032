"""A question as the text in its form's fields."""

import hashlib
import re
from typing import Any, NamedTuple

from docs_bench.records import Question


class Draft(NamedTuple):
    id: str = ""
    question: str = ""
    ground_truth: str = ""
    expect: str = ""  # one a line
    difficulty: str = "medium"
    tags: str = ""  # with commas between
    reviewed: bool = False

    @classmethod
    def of(cls, question: Question) -> "Draft":
        """What a browser sends back if nothing is typed."""
        return cls(
            _one_line(question.id),
            _lines(question.question),
            _lines(question.ground_truth),
            _lines("\n".join(question.expect)),
            _one_line(question.difficulty),
            _one_line(", ".join(question.tags)),
            question.reviewed,
        )

    @classmethod
    def sent(cls, form: dict[str, str]) -> "Draft":
        texts: dict[str, Any] = {name: _lines(form[name]) for name in cls._fields if name in form}
        return cls(**texts)._replace(reviewed="reviewed" in form)

    def values(self) -> dict[str, Any]:
        return {
            **{name: text.strip() for name, text in self._asdict().items() if isinstance(text, str)},
            "expect": _pieces(self.expect, "\n"),
            "tags": _pieces(self.tags, ","),
            "reviewed": self.reviewed,
        }

    def changes_to(self, question: Question) -> dict[str, Any]:
        """Only what was typed over, since a field cannot hold every value: a tag with a comma, say."""
        shown = Draft.of(question)
        return {name: value for name, value in self.values().items() if getattr(self, name) != getattr(shown, name)}


def version_of(question: Question) -> str:
    """A form carries it, so that a change made since the form was shown is noticed."""
    return hashlib.sha256(question.model_dump_json().encode()).hexdigest()[:16]


def _lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _one_line(text: str) -> str:
    return re.sub(r"[\r\n]", "", text)


def _pieces(text: str, separator: str) -> list[str]:
    return [piece.strip() for piece in text.split(separator) if piece.strip()]
