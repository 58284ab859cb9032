"""One check in a process of its own, so that no cache, memory or git process outlives it."""

import asyncio
import os
import pickle
import sys
from contextlib import closing
from typing import NamedTuple

from docs_check.change.git import Git
from docs_check.change.snapshot import is_regular_file, read_file
from docs_check.config import CONFIG_FILE, load_config
from docs_check.errors import DocsCheckError
from docs_check.findings import Finding


class CheckedDoc(NamedTuple):
    text: str
    findings: list[Finding]


class Outcome(NamedTuple):
    root: str
    docs: dict[str, CheckedDoc]  # those with findings, by their real path
    problems: list[str]
    watched: list[str]  # a change to one of these files outdates the outcome


async def check_apart(folder: str) -> Outcome:
    # Without -P, a module in the repository could stand in for one of ours.
    command = (sys.executable, "-P", "-c", f"from {__name__} import main; main()", folder)
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.DEVNULL, stdout=pipe)
    output, _ = await process.communicate()
    if process.returncode:
        return Outcome(folder, {}, ["The check failed. The editor's language server log has the details."], [])
    outcome: Outcome = pickle.loads(output)
    return outcome


def main() -> None:
    folder = sys.argv[1]
    try:
        with closing(Git(folder)) as git:
            outcome = _check(git)
    except (DocsCheckError, OSError) as error:
        outcome = Outcome(folder, {}, [str(error)], [os.path.join(folder, CONFIG_FILE)])
    pickle.dump(outcome, sys.stdout.buffer)


def _check(git: Git) -> Outcome:
    from docs_check.engine import check_uncommitted

    config = load_config(git.root)._replace(review="never")
    report = check_uncommitted(git, git.status(untracked=True), config)
    docs: dict[str, CheckedDoc] = {}
    watched = {os.path.join(git.root, CONFIG_FILE), *(os.path.join(git.git_dir, at) for at in ("HEAD", "logs/HEAD"))}
    for finding in report.findings:
        file = os.path.normpath(os.path.join(git.root, finding.path))
        watched |= {file, os.path.join(git.root, finding.cause.path)}
        if file not in docs and is_regular_file(file):  # a missing README has no line to mark
            docs[file] = CheckedDoc(read_file(file).decode("utf-8-sig", "replace"), [])
        if file in docs:
            docs[file].findings.append(finding)
    problems = [f"{each.path} was not checked: {each.why}" for each in report.skipped]
    return Outcome(git.root, docs, problems, sorted(watched))
