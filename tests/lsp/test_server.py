import json
import queue
import subprocess
import threading
from contextlib import contextmanager

import psutil
import pytest

from tests.repo import DOCS_CHECK

LINE = "é😀 Call `load_config()` first."
DOC = f"# App\n\n{LINE}\n"
CODE = "def load_config(path):\n    return open(path).read()\n"
RENAMED = CODE.replace("load_", "read_")


class Editor:
    def __init__(self, process, root):
        self.process, self.inbox = process, queue.Queue()
        self.doc = {"uri": (root / "README.md").as_uri()}
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self.inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))

    def tell(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method, params):
        self.tell(method, params, id=method)
        while (message := self.inbox.get(timeout=20)).get("id") != method:
            pass
        return message["result"]

    def hear(self):
        return self.inbox.get(timeout=20)["params"]

    def save(self):
        self.tell("textDocument/didSave", {"textDocument": self.doc})

    def open(self, text):
        self.tell("textDocument/didOpen", {"textDocument": {**self.doc, "languageId": "", "version": 1, "text": text}})

    def type(self, text):
        change = {"textDocument": {**self.doc, "version": 2}, "contentChanges": [{"text": text}]}
        self.tell("textDocument/didChange", change)

    def actions(self, line):
        at = {"line": line, "character": 0}
        params = {"textDocument": self.doc, "range": {"start": at, "end": at}, "context": {"diagnostics": []}}
        return self.ask("textDocument/codeAction", params)


@contextmanager
def editing(root, encoding="utf-16"):
    pipe = subprocess.PIPE
    with subprocess.Popen([DOCS_CHECK, "lsp", "--stdio"], cwd=root, stdin=pipe, stdout=pipe) as process:
        try:
            editor = Editor(process, root)
            capabilities = {"general": {"positionEncodings": [encoding]}}
            editor.ask("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities})
            editor.tell("initialized", {})
            yield editor
            editor.ask("shutdown", None)
            editor.tell("exit", None)
            assert process.wait(10) == 0
        finally:
            process.kill()


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 13), ("utf-16", 10)])
def test_a_mark_follows_its_line_until_the_line_is_edited(repo, encoding, column):
    saved = ("\ufeff" + DOC.replace("\n", "\r\n")).encode()
    repo.commit({"README.md": saved, "app.py": CODE}).write({"app.py": RENAMED})
    with editing(repo.root, encoding) as editor:
        (mark,) = editor.hear()["diagnostics"]
        assert mark["range"]["start"] == {"line": 2, "character": column}
        assert mark["relatedInformation"][0]["location"]["uri"] == (repo.root / "app.py").as_uri()
        editor.open("New.\n" + DOC)
        assert editor.actions(2) == []
        ((edit,),) = editor.actions(3)[0]["edit"]["changes"].values()
        assert (edit["newText"], edit["range"]["end"]) == ("read_config", {"line": 3, "character": column + 11})
        editor.type(DOC.replace("Call", "Now call"))
        assert editor.hear()["diagnostics"] == []
        assert editor.actions(2) == []


def test_a_broken_config_is_told_once_and_a_commit_clears_the_marks(repo):
    repo.commit({"README.md": DOC, "app.py": CODE + "def other():\n    pass\n", "docs-check.toml": "["})
    repo.write({"pickle.py": "raise SystemExit(1)", "app.py": "def other():\n    pass\n"})
    with editing(repo.root) as editor:
        assert "not valid TOML" in editor.hear()["message"]
        repo.write({"docs-check.toml": ""})
        editor.save()
        assert len(editor.hear()["diagnostics"]) == 1
        assert editor.actions(2) == []  # a removal has no fix
        repo.commit()
        assert editor.hear()["diagnostics"] == []
        assert psutil.wait_procs(psutil.Process(editor.process.pid).children(recursive=True), timeout=10)[1] == []


def test_a_folder_outside_git_is_a_message(tmp_path):
    with editing(tmp_path) as editor:
        assert "not in a git repository" in editor.hear()["message"]
