import subprocess
import sys

import pytest

from docs_check.facts.syntax import SourceFile


def describe(found):
    """`role@owner=value<base`, without the parts that are empty."""
    owner = f"@{found.owner}" if found.owner else ""
    value = "" if found.value is None else f"={found.value}"
    return found.role + owner + value + "".join(f"<{base}" for base in found.bases)


def roles(path, text, word):
    return " | ".join(map(describe, SourceFile(path, text).occurrences([word])))


# For each file, its text and the occurrences of some of its words.
SAMPLES = {
    "a.py": (
        '''from pkg.io import load as read
__all__ = ["Client"]
LIMIT, DEPTH = 10 * 1024, -1
class Client(base.Base, metaclass=Meta):
    """Sends cookie-secure."""
    retries: int = 3
    def __init__(self, timeout=None):
        self.pool = timeout
    @cli.option("--dry/--no-dry")
    def send(self):
        global count
        count = os.environ["TOKEN"]
        def inner(): pass
        return {"mode": "fast", LIMIT: f"{self.pool} é😀 {inner(deep=True)} took", 1: left-right}
''',
        {
            "read": "import@pkg.io",
            "Client": "import | class<Base",
            "LIMIT": "constant=10 * 1024 | reference",
            "DEPTH": "constant=-1",
            "cookie-secure": "comment",
            "cookie": "",
            "retries": "field@Client=3",
            "timeout": "parameter@Client=None | local",
            "pool": "field@Client | member@self",
            "no-dry": "string@option=--dry/--no-dry",
            "send": "method@Client",
            "count": "reference | reference",
            "TOKEN": "string@environ=TOKEN",
            "inner": "local | local",
            "mode": "key=fast",
            "deep": "argument@inner=True",
            "left": "reference",
            "right": "reference",
        },
    ),
    "a.js": (
        """const { join } = require("path"), fs = require("fs");
export { helper } from "./util";
const run = (cmd, { shell = false }) => `${cmd} ${process.env.HOME}`;
exports.stop = function (signal) {};
module.exports.SIZE = 5;
Queue.prototype.push = function () {};
program.command("clone <source> [dest]").option("-f, --force <x>");
const defaults = { retries: 2, "max-age": 60 };
""",
        {
            "join": "import@path",
            "helper": "import@./util",
            "run": "function",
            "cmd": "parameter@run | local",
            "shell": "parameter@run=false",
            "HOME": "member@env",
            "stop": "function",
            "signal": "parameter@stop",
            "SIZE": "constant=5",
            "push": "method@Queue",
            "clone": "string@command=clone <source> [dest]",
            "source": "text@command=clone <source> [dest]",
            "force": "string@option=-f, --force <x>",
            "retries": "key@defaults=2",
            "max-age": "key@defaults=60",
        },
    ),
    "a.d.ts": (
        """interface Options extends Base { cwd?: string; close(): void }
type Result = { code: number };
enum Level { Low, High = 2 }
class Pool extends Set<Job> implements Closer { #size = 1; constructor(private max: number = 4) {} }
""",
        {
            "Options": "class<Base",
            "cwd": "field@Options",
            "close": "method@Options",
            "code": "field@Result",
            "Low": "field@Level",
            "High": "field@Level=2",
            "Pool": "class<Set<Closer",
            "size": "field@Pool=1",
            "max": "parameter@Pool=4",
        },
    ),
    "a.go": (
        """package p
const Wait = 30 * time.Second
type Server struct {
    *Base
    Secure bool `flag:"cookie-secure" json:"secure,omitempty"`
}
func (s *Server[T]) Start(port int) { c := cobra.Command{Use: "serve"}; c.Run(port, ``) }
""",
        {
            "Wait": "constant=30 * time.Second",
            "Server": "class<Base | reference",
            "Secure": "field@Server",
            "cookie-secure": "string@flag=cookie-secure",
            "secure": "string@json=secure,omitempty",
            "Start": "method@Server",
            "port": "parameter@Start | local",
            "Use": "argument@Command=serve",
            "serve": "string@Use=serve",
        },
    ),
    "a.rs": (
        """use std::io::{Read as Source};
enum Mode { Fast }
struct Args { #[arg(long = "dry-run")] dry: bool }
impl<T> Run for Job<T> { fn start(&self, n: u8) { let (x, _) = Mode::Fast; log!("a", self.dry, x); } }
""",
        {
            "Source": "import@std::io",
            "Fast": "field@Mode | member@Mode",
            "long": "argument@arg=dry-run",
            "dry-run": "string@long=dry-run",
            "dry": "field@Args | member@self",
            "start": "method@Job",
            "x": "local | local",
        },
    ),
    "Rakefile": (
        """class Server < Base
  attr_reader :port
  alias halt stop
  def initialize(host: "local")
    @ready = true
    on("--[no-]quiet", limit: 3)
  end
  def idle? = options[:idle_time]
end
""",
        {
            "Server": "class<Base",
            "port": "field@Server",
            "halt": "method@Server",
            "stop": "reference",
            "host": "parameter@Server=local",
            "ready": "field@Server=true",
            "quiet": "string@on=--[no-]quiet",
            "limit": "argument@on=3",
            "idle": "method@Server",
            "idle_time": "string@options=idle_time",
        },
    ),
    "A.java": (
        'class A extends B implements C { static int MAX = 5; void go(int n) { System.getenv("K"); } }',
        {"A": "class<B<C", "MAX": "field@A=5", "go": "method@A", "n": "parameter@go", "K": "string@getenv=K"},
    ),
    "a.kt": (
        'class A(val size: Int = 1) : B() {\n  fun go(n: Int = 2) { say(to = "$n") }\n}\n',
        {"A": "class<B", "size": "field@A=1", "n": "parameter@go=2 | local", "to": "argument@say"},
    ),
    "a.c": (
        "#define MAX 8\ntypedef struct { int len; } Buf;\n"
        "#define REST MAX-used\nchar *grow(Buf *b);\nint f(Buf *p) { return p->len; }\n",
        {
            "MAX": "constant=8 | reference",
            "len": "field@Buf | member@p",
            "grow": "function",
            "b": "parameter@grow",
        },
    ),
    "a.cpp": (
        "class A : public B { int go(int n = 1); };\nint A::go(int m) { int x = m; }\n",
        {"A": "class<B | reference", "go": "method@A | method@A", "n": "parameter@go=1", "x": "local"},
    ),
    "A.cs": (
        'class A : B { [Option("dry-run")] int Size { get; } = 2; void Go(int n = 1) { Say(to: n); } }',
        {
            "dry-run": "string@Option=dry-run",
            "Size": "field@A=2",
            "n": "parameter@Go=1 | local",
            "to": "argument@Say",
        },
    ),
    "a.php": (
        "<?php class A extends B { const MAX = 1; function go($n = 2) { $this->x = ['k' => $_ENV['E']]; } }",
        {"A": "class<B", "MAX": "field@A=1", "n": "parameter@go=2", "k": "key@x", "E": "string@_ENV=E"},
    ),
    "a.swift": (
        "class A: B {\n  var size = 1\n  init(to n: Int = 2) {}\n}\nextension A {\n  func go() {}\n}\n",
        {"A": "class<B | reference", "size": "field@A=1", "to": "parameter@A=2", "go": "method@A"},
    ),
    "bin/deploy": (
        '#!/usr/bin/env bash\nPORT=80\nset-up() { run --dry-run "${HOST:-x}"; }\nset-up\n',
        {"PORT": "constant=80", "set-up": "function | reference", "HOST": "member@env", "dry": ""},
    ),
    "a.yml": (
        "server:\n  # old: 1\n  cookie-secure: true\n  'hosts': [main, two words]\n",
        {
            "old": "comment",
            "cookie-secure": "key@server=true",
            "hosts": "key@server",
            "main": "string@hosts=main",
            "two": "text@hosts=two words",
        },
    ),
    "web/package.json": (
        '{"scripts": {"test:unit": "jest"}, // note\n "devDependencies": {"jest": "1"}, "private": true,}',
        {
            "test:unit": "script@scripts=jest",
            "test": "text@scripts",
            "note": "comment",
            "jest": "string@test:unit=jest | import@devDependencies=1",
            "private": "key=true",
        },
    ),
    "pyproject.toml": (
        '[project]\nscripts.tool = "a:b"\nabout = """\nfake = 1\n"""\n'
        '[project.optional-dependencies]\nhttp2 = [\n  ["h2"],\n]\nzip = []\n[[x]]\ny = { z = 1 }\n',
        {
            "tool": "script@scripts=a:b",
            "fake": "text@about=\nfake = 1\n",
            "h2": "string@http2=h2",
            "zip": "extra@optional-dependencies",
            "z": "key@y=1",
        },
    ),
    "Cargo.toml": (
        "[features]\ntls = []\n[dependencies.serde]\n",
        {"tls": "extra@features", "serde": "import@dependencies"},
    ),
    "setup.py": ('setup(extras_require={"cli": ["click"]})', {"cli": "extra@extras_require"}),
    "setup.cfg": (
        "[options.extras_require]\ncli =\n    click\n; gone = 1\n",
        {"cli": "extra@options.extras_require=", "click": "string@cli=click", "gone": "comment"},
    ),
    ".env.example": (
        '# OLD=1\nexport HOST="a # b" # why\n',
        {"OLD": "comment", "HOST": "key=a # b", "why": "comment"},
    ),
    "Makefile": (
        ".PHONY: lint \\\n  gone\nPORT ?= 80\nlint docs.build: deps\n\techo fake: x\n",
        {
            "lint": "reference | target",
            "gone": "reference",
            "PORT": "constant=80",
            "docs.build": "target",
            "fake": "word",
        },
    ),
    "justfile": (
        'alias t := test\nport := "80"\n@test arg="a:b": build\n  run\n',
        {"t": "target", "test": "reference | target", "port": "constant=80", "build": "reference"},
    ),
    "a.lua": ("# name\nname = names\n", {"name": "comment | word"}),
}


@pytest.mark.parametrize("path", SAMPLES)
def test_each_word_gets_its_role(path):
    text, expected = SAMPLES[path]
    assert {word: roles(path, text, word) for word in expected} == expected
    assert not SourceFile(path, text).is_broken


@pytest.mark.parametrize("path", SAMPLES)
def test_many_words_give_what_each_gives_alone(path):
    text, expected = SAMPLES[path]
    source = SourceFile(path, text)
    together = source.occurrences([*expected, *(f"absent{n}" for n in range(500))])
    assert sorted(together, key=str) == sorted((o for w in expected for o in source.occurrences([w])), key=str)


def test_lines_are_right_after_other_scripts():
    found = SourceFile("a.py", '"😀é漢"\n\nname = "😀"; x.name\n').occurrences(["name"])
    assert [(o.role, o.line) for o in found] == [("constant", 3), ("member", 3)]


@pytest.mark.parametrize(
    ("path", "text", "is_broken"),
    [
        ("a.js", "f(a;", True),
        ("a.go", "package p\nfunc f() {", True),
        ("a.py", "", False),
        ("a.py", "\n", False),
        ("a.rs", 'const A: &str = r"";', False),
        ("a.sh", "cat <<E\nE\n", False),
    ],
)
def test_only_a_syntax_error_breaks_a_file(path, text, is_broken):
    assert SourceFile(path, text).is_broken == is_broken


@pytest.mark.parametrize(
    ("path", "text"),
    [
        pytest.param("a.go", "package p\nfunc ) name ( {", id="error"),
        pytest.param("a.py", "".join(" " * n + "if x:\n" for n in range(600)) + "name", id="indentation"),
        pytest.param("a.yml", "? " * 600 + "name", id="yaml nesting"),
        pytest.param("a.js", "(\n" * 5000 + "name" + ")\n" * 5000, id="brackets"),
        pytest.param("a.py", "x = 1\n" * 70_000 + "name", id="size"),
    ],
)
def test_what_cannot_be_parsed_goes_by_words(path, text):
    assert roles(path, text, "name") == "word"


def test_the_parser_is_not_loaded_until_a_word_is_found():
    script = (
        "import sys; from docs_check.facts.syntax import SourceFile\n"
        "SourceFile('a.py', 'x = 1').occurrences(['y']); sys.exit('ast_grep_py' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
