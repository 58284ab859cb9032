"""What a run stores. Unknown is None, never 0.

A field with a default can be added freely. Any other change, such as a new kind of case, raises FORMAT_VERSION.
"""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from docs_bench.tasks.task import Task, TaskScore

FORMAT_VERSION = 1


class Question(BaseModel):
    model_config = ConfigDict(extra="allow", strict=True)

    id: str
    question: str
    ground_truth: str
    service: str | None = None
    expect: list[str] = []
    difficulty: str = "medium"
    tags: list[str] = []
    reviewed: bool = False


class QuestionCase(BaseModel):
    kind: Literal["question"] = "question"
    suite: str
    question: Question
    roots: list[str] = []  # the suite's code roots, the agent's starting hint

    @property
    def id(self) -> str:
        return self.question.id

    @property
    def text(self) -> str:
        return self.question.question


class TaskCase(BaseModel):
    kind: Literal["task"] = "task"
    suite: str = "tasks"
    task: Task
    commit: str | None = None  # what the task's `start` named when the run began

    @property
    def id(self) -> str:
        return self.task.id

    @property
    def text(self) -> str:
        return self.task.prompt


Case = QuestionCase | TaskCase


class Arm(BaseModel):
    """One condition: a version of the docs, an agent, a model and a prompt. For tasks, its name is the tool's."""

    name: str
    agent: str
    agent_version: str | None = None
    model: str | None = None
    profile: str | None = None  # its command and variables may hold keys, so only its name is stored
    models: dict[str, str] = {}  # the profile's, by role
    template: str = ""  # the prompt's text, so that a resumed run asks as it began, even after an upgrade
    docs: str = "work tree"  # or the commit whose docs it has
    digest: str = ""  # of all the files that the agent is given


class Usage(BaseModel):
    """Input includes cache reads and writes, and output includes reasoning, whatever the program reports."""

    schema_version: int = 1
    harness: str
    model: str | None = None
    source: str = "not_recorded"
    exact: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None
    total_tokens: int | None = None
    cached_input_tokens: int | None = None
    cache_write_input_tokens: int | None = None
    cache_write_1h_input_tokens: int | None = None  # the part of the writes that is kept for an hour
    reasoning_output_tokens: int | None = None
    raw_usage: dict[str, Any] = {}
    notes: str = ""


class ToolCall(BaseModel):
    name: str  # as the program calls it
    kind: Literal["read", "search", "edit", "shell", "delegate", "other"]
    detail: str = ""  # the path, pattern or command
    failed: bool = False


class Failure(BaseModel):
    kind: Literal["login", "rate_limit", "timeout", "crash", "unreadable", "interrupted"]
    message: str


class Attempt(BaseModel):
    """One call of an agent program, in the form that all of them share."""

    answer: str | None = None
    failure: Failure | None = None
    tool_calls: list[ToolCall] = []
    files_read: list[str] | None = None  # from the root of the export; None if the program reports no reads
    seconds: float
    usage: Usage
    cost_usd: float | None = None
    cost_is_estimate: bool = False
    stdout: str = ""
    stderr: str = ""


class Grade(BaseModel):
    by: Literal["expect", "judge", "checks"]
    correct: bool | None  # None is unjudged
    score: int | None = None  # 1 to 5
    why: str = ""
    attempts: list[Attempt] = []  # the judge's
    is_pending: bool = False  # the judge's last reply is stored, but has not been read yet


class Conduct(BaseModel):
    """How an agent went about a task, from its trace. None where its program does not show that."""

    explored: bool | None  # before its first edit
    delegated: bool | None
    reached: list[str]  # the expected paths that it opened, edited or asked to edit
    not_reached: list[str]
    proposed: list[str] | None = None  # with `--deny-writes`, the files that it asked to edit


class Trial(BaseModel):
    """One case under one arm in one round."""

    format_version: int = FORMAT_VERSION
    suite: str
    case: str
    arm: str
    round: int  # from 1
    attempts: list[Attempt]  # the last one counts; those before it failed
    grade: Grade | None = None
    changed_files: list[str] = []  # what the agent wrote in its export
    task: TaskScore | None = None
    conduct: Conduct | None = None
    branch: str | None = None  # where a task's result is kept


class Comparison(BaseModel):
    """What was fixed before a comparison's first call."""

    scope: str  # which questions are asked, and why, in a sentence
    suite_size: int
    changed_docs: list[str] = []
    doc_diff: str = ""
    loaded_docs: list[str] = []  # the changed docs that the agent program loads unasked
    is_paired: bool = True  # False for two stored runs, whose trials did not run side by side


class Limits(BaseModel):
    """As given on the command line. A cap that is None comes from the configuration."""

    jobs: int = 4
    timeout: float = 600
    retries: int = 2
    max_cost_usd: float | None = None
    max_calls: int | None = None


class Run(BaseModel):
    """`config.json`."""

    format_version: int = FORMAT_VERSION
    id: str
    status: Literal["started", "finished", "interrupted", "capped", "failed"] = "started"
    started_at: datetime
    tool_version: str
    commit: str | None
    is_dirty: bool
    suite_digest: str
    seed: int
    cases: list[Case]
    arms: list[Arm]  # in a comparison: before, then after
    rounds: int  # at most
    limits: Limits = Limits()
    is_scored: bool = True  # False after `--no-score`, until `score` is run
    judge: str | None = None
    judge_model: str | None = None
    is_informational: bool = False  # a scaffold run, in which no model answered
    comparison: Comparison | None = None
    denies_writes: bool = False
    pack: str | None = None  # the folder of the agent-problem-pack that its tasks are from

    @property
    def task_cases(self) -> list[TaskCase]:
        return [case for case in self.cases if isinstance(case, TaskCase)]

    @property
    def question_cases(self) -> list[QuestionCase]:
        return [case for case in self.cases if isinstance(case, QuestionCase)]

    @property
    def noun(self) -> str:
        """A run's cases are all of one kind."""
        return "task" if self.task_cases else "question"

    @property
    def judge_profile(self) -> str | None:
        """A judge that is an arm's agent and model needs that arm's endpoint and keys."""
        return next(
            (arm.profile for arm in self.arms if (arm.agent, arm.model) == (self.judge, self.judge_model)), None
        )
