"""What a check returns."""

from typing import NamedTuple

from docs_check.paths import is_under


class Cause(NamedTuple):
    """The place in the code, or in another doc, whose change made a doc false."""

    path: str
    line: int | None = None
    commit: str | None = None


class Finding(NamedTuple):
    """One stale mention. `line` and `column` start at 1 and point at `reference`, the text to edit."""

    rule: str
    path: str
    line: int
    column: int
    reference: str
    replacement: str | None
    message: str
    cause: Cause
    excerpt: str = ""  # the doc's whole line
    is_fixable: bool = False  # `--fix` may write the replacement

    @property
    def identity(self) -> str:
        """The same for the same finding, also after its line has moved."""
        return f"{self.rule} {self.path} {self.reference}"

    @property
    def end_column(self) -> int | None:
        """The column after `reference`; None for a finding about a whole line or file."""
        is_on_line = self.reference and self.excerpt.startswith(self.reference, self.column - 1)
        return self.column + len(self.reference) if is_on_line else None


class Review(NamedTuple):
    """A passage that is worth a look, although nothing proves it false."""

    path: str
    line: int
    end_line: int
    because: str
    opening: str = ""  # its first line

    @property
    def identity(self) -> str:
        return f"{self.path} {self.opening}"


class Skipped(NamedTuple):
    path: str
    why: str


class Report(NamedTuple):
    findings: list[Finding]
    skipped: list[Skipped]
    doc_count: int = 0  # known only when there are findings
    translated: frozenset[str] = frozenset()  # docs whose translations were passed over
    review: tuple[Review, ...] = ()
    mended: tuple[Finding, ...] = ()  # by `--fix`; they are no longer among the findings

    @property
    def has_news(self) -> bool:
        return bool(self.findings or self.review)

    def within(self, paths: list[str]) -> "Report":
        """The part that lies at or under one of the paths, or all of it if there are none."""

        def is_wanted(each: Finding | Review | Skipped) -> bool:
            return not paths or any(is_under(each.path, path) for path in paths)

        return self._replace(
            findings=list(filter(is_wanted, self.findings)),
            skipped=list(filter(is_wanted, self.skipped)),
            review=tuple(filter(is_wanted, self.review)),
        )
