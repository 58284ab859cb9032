"""The options that several commands share."""

import math
from typing import Annotated, Literal, NamedTuple

import typer

OutputFormat = Literal["text", "json", "markdown"]


class Options(NamedTuple):
    """How to run. None is a flag that was not given, so a resumed run keeps its own value."""

    judge: str | None = None
    judge_model: str | None = None
    jobs: int | None = None
    timeout: float | None = None
    retries: int | None = None
    max_cost_usd: float | None = None
    max_calls: int | None = None
    plan: bool = False
    score: bool = True
    output_format: OutputFormat = "text"
    allow_unsandboxed: bool = False
    deny_writes: bool = False
    pack: str | None = None
    scheduler: str | None = None


def _finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("it must be a number")
    return value


Suites = Annotated[
    list[str] | None, typer.Option("--suite", metavar="NAME", help="Ask this suite. Repeat it for several.")
]
AllSuites = Annotated[bool, typer.Option("--all", help="Ask every suite, which is the default.")]
Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Ask only the first N questions of each suite.")]
AgentName = Annotated[
    str | None, typer.Option("--agent", metavar="NAME", help="The agent that answers; see `bench agents`.")
]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="Passed on to the agent.")]
Profiles = Annotated[str | None, typer.Option("--profile", metavar="A,B", help="Run named profiles side by side.")]
Judge = Annotated[str | None, typer.Option(metavar="NAME", help="The agent that judges. By default, the run's own.")]
JudgeModel = Annotated[str | None, typer.Option(metavar="NAME", help="Passed on to the judge.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Calls at once. By default, 4.")]
Timeout = Annotated[
    float | None,
    typer.Option(
        min=0.1, metavar="SECONDS", callback=_finite, help="For each agent call or task command. By default, 600."
    ),
]
Retries = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="After a rate limit, crash or time-out. By default, 2.")
]
MaxCost = Annotated[
    float | None,
    typer.Option("--max-cost-usd", min=0, metavar="USD", callback=_finite, help="Stop when this much is spent."),
]
MaxCalls = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Stop after this many calls, with retries and the judge's.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Make the calls on this Dask cluster.")]
Plan = Annotated[bool, typer.Option("--plan", help="Print what would be called, and call nothing.")]
Scaffold = Annotated[bool, typer.Option("--scaffold", help="Answer with the built-in reader: no model, no cost.")]
Tasks = Annotated[
    list[str] | None, typer.Option("--task", metavar="ID", help="A task, or `all`. Repeat it for several.")
]
AllowUnsandboxed = Annotated[
    bool, typer.Option("--allow-unsandboxed", help="Run an agent whose write mode approves every command.")
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the run that ID names, or else the latest.")]
RunId = Annotated[str | None, typer.Argument(metavar="ID", help="A stored run. By default, the latest.")]
Format = Annotated[OutputFormat, typer.Option("--format", help="For people, programs or a pull request.")]
NoReport = Annotated[bool, typer.Option("--no-report", help="Print only the run's id.")]
