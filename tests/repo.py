"""A real git repository for a test to change and check."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from docs_check.change.git import Git
from docs_check.config import load_config
from docs_check.engine import check_uncommitted

DOCS_CHECK = str(Path(sys.executable).with_name("docs-check"))


class Repo:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root):
        root.mkdir(parents=True)
        repo = cls(root)
        repo.git("init", "-q", "-b", "main")
        return repo

    def git(self, *args, check=True):
        done = subprocess.run(["git", *args], cwd=self.root, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done.stdout.strip()

    def write(self, files):
        """Write text (dedented) or bytes to each path; None deletes it."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return self

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def run(self, *args, cwd=".", stdin="", env=None):
        """Run the installed `docs-check` command."""
        command = [DOCS_CHECK, *args]
        return subprocess.run(command, cwd=self.root / cwd, input=stdin, env=env, capture_output=True, text=True)

    def report(self, *args, **options):
        done = self.run("--format", "json", *args, **options)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def findings(self):
        """Check the uncommitted change in this process, which is quicker than running the command."""
        git = Git(str(self.root))
        try:
            return check_uncommitted(git, git.status(untracked=True), load_config(git.root)).findings
        finally:
            git.close()
