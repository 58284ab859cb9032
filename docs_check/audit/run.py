"""An audit, or the last one's report if nothing that it read has changed, as between `--all` and `--all --fix`."""

import glob
import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from docs_check.audit import store
from docs_check.change.git import Git, Status
from docs_check.config import Config
from docs_check.findings import Cause, Finding, Report, Skipped

Progress = Callable[[str, float], None]  # what is being done, and the share of the audit that is over
_FILE = "audit.json.z"


def audit(git: Git, status: Status, config: Config, progress: Progress) -> Report:
    state, last = _state(git, status, config), store.load(git, _FILE)
    if last.get("state") == state:
        findings = [
            Finding(*row)._replace(cause=Cause(*row[Finding._fields.index("cause")]), excerpt=excerpt)
            for excerpt, rows in last["lines"]
            for row in rows
        ]
        return Report(findings, [Skipped(*row) for row in last["skipped"]], last["doc_count"])
    from docs_check.audit.stages import run_stages

    report = run_stages(git, status, config, progress)
    by_line = groupby(report.findings, lambda each: each.excerpt)  # a long line may have thousands
    lines = [(excerpt, [each._replace(excerpt="") for each in findings]) for excerpt, findings in by_line]
    fields = {"lines": lines, "skipped": report.skipped, "doc_count": report.doc_count}
    store.save(git, _FILE, {"state": state, **fields})
    return report


def _state(git: Git, status: Status, config: Config) -> str:
    """A digest of the commit, the changed files, the settings, what the clone holds, and this program."""
    program = os.path.dirname(os.path.dirname(__file__))
    excludes = git.run("config", "--path", "core.excludesFile", may_find_nothing=True).strip()
    files = [
        *(os.path.join(git.root, path) for path in status.differences),
        *(os.path.join(git.common_dir, name) for name in ("config", "shallow", "info/exclude", "objects/pack")),
        excludes or os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore"),
        *sorted(glob.glob(f"{glob.escape(program)}/**/*.py", recursive=True)),
    ]
    digest = hashlib.sha256(ascii((git.root, status, config, git.default_branches())).encode())
    for name in files:
        with suppress(OSError):
            stat = os.lstat(name)
            digest.update(ascii((name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)).encode())
    return digest.hexdigest()
