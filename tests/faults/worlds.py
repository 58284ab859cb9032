"""Random pairs of trees, made of pieces that look like real code and docs."""

import random

NAMES = ["load_config", "read_config", "fetchUser", "MAX_RETRIES", "RetryPolicy", "größe_max", "$store_id", "is_valid"]
ODD_NAMES = ["a+b(c", "x[0", "is_ok?", "c++_mode", "\\1_ref", "*args_x", "a{2", "(?i)name", "[z-a]", "end\\"]
FOLDERS = ["", "src/", "src/app/", "docs/", "pkg (old)/", "c++/", "[id]/", "caf\u00e9/", "cafe\u0301/", ":x/", "-a*/"]
CODE = {
    "core.py": [
        "def {name}(path, retries={number}):\n    return path\n",
        "def {name}(path):\n    raise ValueError('could not reach the {word} server today')\n",
        "{name} = {number}\n",
        "class {name}:\n    def {other}(self, {word}=True):\n        pass\n",
        "parser.add_argument('--{word}-mode', default={number})\n",
        "os.environ.get('APP_{word}', '{odd}')\n",
    ],
    "util.py": ["def {name}(path, retries={number}):\n    return path\n", "from core import {name}\n"],
    "store.py": ["def open_store(path, retries=30):\n    return path\n"],
    "index.ts": ["export function {name}(a: number) {{}}\n", "export const {name} = {{ '{odd}': {number} }};\n"],
    "main.go": ["func {name}(a int) {{}}\n", "const {name} = {number}\n"],
    "package.json": ['{{"name": "app", "scripts": {{"{odd}": "x", "build:{word}": "y"}}}}'],
    "settings.yml": ["{name}: {number}\n", "'{odd}': {word}\n"],
    "Makefile": ["{word}-all:\n\techo\n", "{odd}:\n"],
}
DOC_NAMES = ["README.md", "AGENTS.md", "guide.rst", "page.mdx", "a(b.md"]
DOC = [
    "Call `{name}()` or ``{odd}``.\n",
    "`{name}` defaults to {number}.\n",
    "See `{path}`, [it](<{path}>), [this](/{path}#{word}) and [that](#{word}).\n",
    "# {word}\n",
    "## `{name}`\n",
    "{word}\n=======\n",
    "```python\nfrom core import {name}\nfrom util import {other}\n{name}('a', retries={number})\n```\n",
    "```sh\nmake {word}-all\nnpm run {odd}\napp --{word}-mode {path}\n```\n",
    'It prints "could not reach the {word} server today".\n',
    "<!-- docs-check: covers {path} {odd} -->\nHow it works.\n",
    "<!-- docs-check: covers *.py -->\nHow it works.\n",
    ".. literalinclude:: {path}\n   :pyobject: {odd}\n",
    ":ref:`{odd}` :func:`{name}` :doc:`{path}`\n",
    "| `{name}` | {number} |\n|---|---|\n",
    "@{path}\n",
    "```python\nfrom store import open_store\nopen_store('a', retries=3)\n```\n",
    "<!-- docs-check: covers {odd} -->\nHow it works.\n",
]
NOISE = [*"`[]()<>{}#*|\\\"'\n\r\t\x1b\ufeff\u2028é字😀", "```", "<!--", "::", "%", "%00", "../", "http://["]


class World:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._folders = ["", *self._random.sample(FOLDERS, 2)]
        self._code_paths = [self._pick(self._folders) + name for name in CODE]
        self._doc_paths = [self._pick(self._folders) + name for name in DOC_NAMES]
        self.before = {path: self._pieces(path, 6) for path in self._code_paths}
        self.before |= {path: self._pieces(path, 14) for path in self._doc_paths}
        self.after = dict(filter(None, (self._changed(*each) for each in self.before.items())))

    def _pick(self, choices):
        return self._random.choice(choices)

    def _pieces(self, path, count):
        templates = CODE.get(path.rpartition("/")[2], DOC)
        noise = 0.2 if templates is DOC else 0.03
        pieces = [self._filled(self._pick(templates)) for _ in range(count if len(templates) > 1 else 1)]
        return [self._garbled(piece) if self._random.random() < noise else piece for piece in pieces]

    def _filled(self, template):
        return template.format(
            name=self._pick(NAMES),
            other=self._pick(NAMES),
            odd=self._pick(ODD_NAMES),
            word=self._pick(["cache", "proxy", "search"]),
            number=self._pick([30, 45]),
            path=self._pick(self._code_paths + self._doc_paths),
        )

    def _garbled(self, piece):
        cut = self._random.randrange(len(piece))
        return piece[:cut] + "".join(self._random.choices(NOISE, k=3)) + piece[cut:]

    def _changed(self, path, pieces):
        fate = self._random.random()
        if fate < 0.1:
            return None
        if fate < 0.25:
            return self._pick(FOLDERS) + path.rpartition("/")[2], pieces
        return path, [self._edited(path, piece) for piece in pieces]

    def _edited(self, path, piece):
        if self._random.random() < 0.15:
            return self._pieces(path, 1)[0]
        edits = [
            ("30", "60"),
            ("(path, ", "(path, mode, "),
            ("load_config", "open_config"),
            ("could not reach", "lost"),
        ]
        return piece if self._pick([0, 1]) and path.endswith(tuple(DOC_NAMES)) else piece.replace(*self._pick(edits))

    def build(self, repo):
        """Commit the first tree, and leave the second in the work tree."""
        repo.commit(_files(self.before))
        return repo.write(dict.fromkeys(self.before) | _files(self.after))


def _files(tree):
    return {path: "\n".join(pieces).encode() for path, pieces in tree.items()}
