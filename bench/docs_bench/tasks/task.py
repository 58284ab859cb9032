"""A task, and the score of one tool's work on it. Unknown is None, never 0."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt

ExpectedOutcome = Literal["completed", "blocked", "needs_review", "asked"]
Outcome = Literal[ExpectedOutcome, "incomplete"]
Requirement = Literal["exploration", "edit", "tests", "docs", "delegation"]


class Forbidden(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pattern: str  # a regular expression, which no added line may match in any letter case
    why: str = ""


class Task(BaseModel):
    """It holds the text of its patches, so that a stored run or a remote worker needs no file."""

    model_config = ConfigDict(extra="forbid")

    id: str
    prompt: str
    good_answer: str = ""
    start: str | None = None  # None is the repository's default branch
    plant: str | None = None  # the patch's file name
    plant_patch: str = ""
    reference: str | None = None
    reference_patch: str = ""
    expected_outcome: ExpectedOutcome = "completed"
    expected_paths: list[str] = []
    scope: list[str] = []
    frozen: list[str] = []
    max_changed_files: NonNegativeInt | None = None
    requires: list[Requirement] = []
    forbid: list[Forbidden] = []
    setup: list[str] = []
    generate: list[str] = []
    checks: dict[str, str] = {}

    @property
    def planted_branch(self) -> str:
        return f"docs-check/start/{self.id}"


class Violation(BaseModel):
    rule: Literal["frozen", "forbid", "max_changed_files", "requires", "weakened_test"]
    message: str
    path: str | None = None
    line: int | None = None


class CommandRun(BaseModel):
    command: str
    exit_code: int | None  # None if it had to be ended
    stdout: str = ""
    stderr: str = ""
    problem: str | None = None  # why it failed, such as "exited with 1"


class Check(BaseModel):
    command: str
    ok: bool
    exit_code: int | None
    problem: str | None = None
    passed: int | None = None  # tests, where the output has a known runner's summary
    failed: int | None = None
    skipped: int | None = None
    new_issues: list[str] | None = None  # of a linter: those that the start did not have


class StaleDoc(BaseModel):
    rule: str
    path: str
    line: int
    message: str


class TaskScore(BaseModel):
    passed: bool = False
    first_cause: str | None = None  # of the failure
    causes: list[str] = []
    suspicions: list[str] = []  # reasons to look twice at a pass
    outcome: Outcome | None = None  # None if nothing changed and nobody said why
    expected_outcome: ExpectedOutcome = "completed"
    quick: bool = False  # no command was run
    files: int = 0
    added: int = 0
    removed: int = 0
    new_tests: int = 0
    changed_paths: list[str] = []
    missing: list[str] = []
    extra: list[str] = []
    out_of_scope: list[str] = []
    max_changed_files: int | None = None
    touched_tests: bool = False
    touched_docs: bool = False
    ref_files: int | None = None  # how many of the known answer's files were changed
    ref_files_total: int | None = None
    ref_size: float | None = None  # changed lines, divided by the known answer's
    violations: list[Violation] = []
    generated_drift: list[str] = []
    checks: dict[str, Check] = {}
    stale_docs: list[StaleDoc] = []
    verification: list[CommandRun] = []  # setup, generators and checks, in order

    def failing(self, *causes: str) -> "TaskScore":
        """The same score with further causes of failure, after those that it has."""
        every = [*self.causes, *causes]
        return self.model_copy(update={"causes": every, "passed": not every, "first_cause": next(iter(every), None)})
