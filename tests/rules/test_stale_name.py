import pytest


def stale(repo, before, after):
    """Commit `before`, write `after`, and return each finding as (line, reference, replacement)."""
    repo.commit(before).write(after)
    return [(each.line, each.reference, each.replacement) for each in repo.findings() if each.rule == "stale-name"]


def after_edit(repo, path, code, old, new, doc, others=None):
    assert old in code
    return stale(repo, {path: code, "README.md": doc, **(others or {})}, {path: code.replace(old, new)})


LOADER = "def load_config(path):\n    return open(path).read()\n"


def after_rename(repo, doc, others=None):
    return after_edit(repo, "app/config.py", LOADER, "load_config", "read_config", doc, others)


def test_a_finding_names_the_place_the_new_name_and_the_cause(repo):
    repo.commit({"app/config.py": "import os\n\n" + LOADER, "README.md": "# App\n\nCall `load_config()` first.\n"})
    repo.write({"app/config.py": "import os\n\n" + LOADER.replace("load_", "read_")})
    assert repo.report()["findings"] == [
        {
            "rule": "stale-name",
            "path": "README.md",
            "line": 3,
            "column": 7,
            "reference": "load_config",
            "replacement": "read_config",
            "message": "`load_config` was renamed to `read_config`",
            "cause": {"path": "app/config.py", "line": 3, "commit": None},
        }
    ]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", "class Client:\n    def sendAll(self):\n        return 1\n"),
        ("a.js", "export const sendAll = (items) => items.map(send);\n"),
        ("a.ts", "export interface Client {\n  sendAll(items: string[]): void;\n}\n"),
        ("a.go", "package a\n\nfunc sendAll(items []string) error {\n\treturn nil\n}\n"),
        ("a.rs", "impl Client {\n    pub fn sendAll(&self) -> u8 { 1 }\n}\n"),
        ("A.java", "class A {\n  public int sendAll() { return 1; }\n}\n"),
        ("a.kt", "fun sendAll(items: List<String>): Int {\n  return 1\n}\n"),
        ("a.c", "int sendAll(int count) {\n  return count;\n}\n"),
        ("a.cpp", "class A {\n public:\n  int sendAll() { return 1; }\n};\n"),
        ("A.cs", "class A {\n  public int sendAll() { return 1; }\n}\n"),
        ("a.rb", "class A\n  def sendAll(items)\n    items\n  end\nend\n"),
        ("a.php", "<?php\nfunction sendAll($items) {\n  return 1;\n}\n"),
        ("a.swift", "func sendAll(items: [String]) -> Int {\n  return 1\n}\n"),
        ("a.sh", "sendAll() {\n  echo sent\n}\n"),
        ("a.ex", "defmodule A do\n  def sendAll(items) do\n    items\n  end\nend\n"),
    ],
)
def test_a_rename_is_found_in_every_language(repo, path, code):
    assert after_edit(repo, path, code, "sendAll", "postAll", "Use `sendAll`.\n") == [(1, "sendAll", "postAll")]


@pytest.mark.parametrize(
    "doc",
    [
        "Call load_config first.",
        "## load_config",
        "| Name |\n|---|\n| `load_config` |",
        "```python\nfrom app.config import load_config\n```",
        "Call <code>app.load_config()</code>.",
        "See [load_config](https://example.com).",
        "先调用load_config函数。",
    ],
)
def test_a_mention_counts_wherever_it_is_rendered(repo, doc):
    assert [reference for _, reference, _ in after_rename(repo, doc)] == ["load_config"]


@pytest.mark.parametrize(
    "doc",
    [
        "`load_config` was removed in 2.0.",
        "It is no longer called `load_config`.",
        "## Changelog\n\n- Add `load_config`.",
        "## Migrating from 1.x\n\nReplace `load_config`.",
        "<!-- load_config -->",
        "```diff\n-load_config()\n+read_config()\n```",
        "Before:\n\n```python\nload_config()\n```",
        "```python\ndef load_config():\n    pass\n```\n\nNow call `load_config`.",
        "Use `dotenv.load_config`.",
        "The `dotenv` library has `load_config`.",
        "Use `load_config_file` or `pre_load_config`.",
    ],
)
def test_a_mention_that_asserts_nothing_of_ours_is_left_alone(repo, doc):
    assert after_rename(repo, doc) == []


@pytest.mark.parametrize(
    "path", ["CHANGELOG.md", "docs/adr/0001-config.md", "docs/upgrading.md", "website/versioned_docs/version-1/a.md"]
)
def test_docs_about_the_past_are_left_alone(repo, path):
    assert after_rename(repo, "", {path: "Call `load_config`."}) == []


@pytest.mark.parametrize(
    "others",
    [
        {"app/main.py": "# load_config is slow\n"},
        {"tests/test_config.py": "def load_config():\n    pass\n"},
        {"app/main.py": "def main():\n    load_config = True\n    return load_config\n"},
        {"app/main.py": "from app.config import load_config\n\nload_config('a')\n"},
    ],
    ids=["comment", "test", "local variable", "forgotten caller"],
)
def test_a_name_that_only_lingers_is_gone(repo, others):
    assert after_rename(repo, "Call `load_config`.", others) == [(1, "load_config", "read_config")]


@pytest.mark.parametrize(
    "after",
    [
        {"app/config.py": "", "app/files.py": LOADER},
        {"app/config.py": "from dotenv import load_config\n"},
        {"app/config.py": LOADER.replace("load_", "read_") + "\nload_config = read_config\n"},
        {"app/config.py": "def load_config(\n    path,\n):\n    return open(path).read()\n"},
        {"app/config.py": LOADER.replace("path)", "path, strict=False)", 1)},
        {"app/config.py": "def broken(:\n" + LOADER.replace("(path)", "(name)")},
    ],
    ids=["move", "re-export", "alias", "reformat", "optional parameter", "syntax error"],
)
def test_a_name_that_still_works_is_not_stale(repo, after):
    assert stale(repo, {"app/config.py": LOADER, "README.md": "Call `load_config`."}, after) == []


def test_a_name_of_a_dependency_proves_nothing(repo):
    code = "import logging\n\nhandler = logging.StreamHandler()\n"
    assert after_edit(repo, "a.py", code, "StreamHandler", "NullHandler", "Add a `StreamHandler`.") == []


def test_an_everyday_word_counts_only_as_code(repo):
    doc = "Results render quickly.\n\nCall `render()`.\n"
    assert after_edit(repo, "a.py", "def render(x):\n    return x\n", "render", "draw", doc) == [(3, "render", "draw")]


def test_an_unrelated_new_function_is_not_offered_as_the_new_name(repo):
    after = {"a.py": "def count_users(database, since):\n    rows = database.query(since)\n    return len(rows)\n"}
    assert stale(repo, {"a.py": LOADER, "README.md": "`load_config`"}, after) == [(1, "load_config", None)]


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "doc", "expected"),
    [
        ("cli.py", 'parser.add_argument("--dry-run", help="Do less")', "dry-run", "plan", "Pass --dry-run.", "--plan"),
        ("a.go", 'package a\nvar a = flag.Bool("dry-run", false, "")', "dry-run", "dry", "`-dry-run`", "-dry"),
        ("a.rs", "use clap::Parser;\nstruct A {\ndry_run: bool,\n}\n", "dry_run", "is_dry", "`--dry-run`", "--is-dry"),
        ("cli.py", '@cli.command("init-db")\ndef a():\n    pass\n', "init-db", "setup", "`myrepo init-db`", "setup"),
        ("cli.py", "@cli.command()\ndef init_db():\n    pass\n", "init_db", "make_db", "`myrepo init-db`", "make-db"),
        ("a.py", 'token = os.environ["APP_TOKEN"]\n', "APP_TOKEN", "APP_KEY", "Set APP_TOKEN.", "APP_KEY"),
        ("a.js", "const token = process.env.APP_TOKEN;\n", "APP_TOKEN", "APP_KEY", "`$APP_TOKEN`", "APP_KEY"),
        ("defaults.yml", "pool_size: 5\n", "pool_size", "pool_max", "```yaml\npool_size: 9\n```", "pool_max"),
        ("a.py", 'size = config.get("pool_size")\n', "pool_size", "pool_max", "Set `pool_size`.", "pool_max"),
        ("package.json", '{"scripts": {\n"test:unit": "jest"\n}}', "test:unit", "unit", "`npm run test:unit`", "unit"),
        ("Makefile", "serve:\n\tpython -m app\n", "serve", "dev", "We make serve easy: `make serve`.", "dev"),
        ("justfile", "serve:\n    python -m app\n", "serve", "dev", "```sh\njust serve\n```", "dev"),
        ("pyproject.toml", '[project.optional-dependencies]\nfast = ["a"]\n', "fast", "c", "Install `a[fast]`", "c"),
    ],
)  # fmt: skip
def test_every_kind_of_name_is_followed(repo, path, code, old, new, doc, expected):
    assert [replacement for _, _, replacement in after_edit(repo, path, code, old, new, doc)] == [expected]


def test_another_programs_flag_of_the_same_name_is_left_alone(repo):
    doc = "```sh\ngit push --force\nmyrepo sync --force\n```"
    assert after_edit(repo, "cli.py", 'p.add_argument("--force", help="Never ask")', "force", "yes", doc) == [
        (3, "--force", "--yes")
    ]


def test_a_flag_that_the_code_passed_to_another_program_proves_nothing(repo):
    code = 'subprocess.run(["git", "--no-pager", "log"])\n'
    assert after_edit(repo, "a.py", code, '"--no-pager", ', "", "Add `--no-pager`.") == []


def test_a_variable_that_is_put_together_from_a_prefix_still_works(repo):
    before = {"a.py": 'level = os.getenv("APP_LOG_LEVEL")\n', "README.md": "Set `APP_LOG_LEVEL`."}
    assert stale(repo, before, {"a.py": 'settings = Settings(env_prefix="APP_")\n'}) == []


def test_a_package_that_loses_a_name_is_stale_although_another_has_it(repo):
    files = {"pyproject.toml": "", "config.py": LOADER, "README.md": "Call `load_config`."}
    repo.commit({f"packages/{package}/{name}": text for package in "ab" for name, text in files.items()})
    repo.commit({"README.md": "Call `load_config`."}).write({"packages/a/config.py": "x = 1\n"})
    assert [finding.path for finding in repo.findings()] == ["packages/a/README.md"]


def test_a_translation_comes_after_its_original(repo):
    after_rename(repo, "", {"docs/de/a.md": "`load_config`", "docs/en/a.md": "`load_config`"})
    assert [finding.path for finding in repo.findings()] == ["docs/en/a.md", "docs/de/a.md"]


def test_a_parameter_counts_only_in_docs_that_name_its_function(repo):
    code = "def fetch(url, max_wait=3):\n    return url\n"
    repo.commit({"a.py": code, "a.md": "`fetch` takes `max_wait`.", "b.md": "Give your own code a `max_wait`."})
    repo.write({"a.py": code.replace(", max_wait=3", "")})
    assert [finding.path for finding in repo.findings()] == ["a.md"]


@pytest.mark.parametrize(("manifest", "count"), [('"main": "a.js"', 0), ('"private": true', 1)])
def test_a_librarys_guide_means_the_readers_own_scripts(repo, manifest, count):
    code = f'{{{manifest},\n"scripts": {{"build": "tsc"}}}}'
    others = {"docs/start.md": "Run `npm run build`."}
    assert len(after_edit(repo, "package.json", code, "build", "all", "", others)) == count


def test_a_target_that_an_example_defines_is_left_alone(repo):
    doc = "```make\nbuild:\n\tcc\n```\n`make build`"
    assert after_edit(repo, "Makefile", "build:\n\tcc a.c\n", "build", "all", doc) == []


def test_a_scripts_own_flag_counts_and_one_that_it_passes_on_does_not(repo):
    script = 'case "$1" in\n  --fast) rsync --delete a b ;;\nesac\n'
    found = stale(repo, {"sync.sh": script, "README.md": "`--fast` or `--delete`"}, {"sync.sh": "cp a b\n"})
    assert found == [(1, "--fast", None)]


def test_a_name_in_a_php_namespace_is_found(repo):
    code = "<?php\nnamespace Shop;\nclass CookieJar {}\n"
    assert after_edit(repo, "a.php", code, "CookieJar", "Jar", "`Shop\\CookieJar`") == [(1, "CookieJar", "Jar")]


def test_a_key_that_a_struct_tag_spelled_out_is_gone_although_a_flag_resembles_it(repo):
    code = 'package a\n\ntype Provider struct {\n\tMaxAge int `json:"maxAge"`\n\tID int\n}\n'
    others = {"flags.go": 'package a\n\nvar age = flag.Int("max-age", 0, "")\n'}
    found = after_edit(repo, "a.go", code, '\tMaxAge int `json:"maxAge"`\n', "", "Set `maxAge`.", others)
    assert found == [(1, "maxAge", None)]


@pytest.mark.parametrize("old", ["_retryCount", "retry_count"])
def test_a_spelling_that_the_code_still_has_is_not_stale(repo, old):
    code = f"class A {{\n  {old} = 0;\n  run() {{ return {{retryCount: this.{old}}}; }}\n}}\n"
    assert after_edit(repo, "a.ts", code, old, "#retryCount", "The `retryCount` starts at 0.") == []


@pytest.mark.parametrize(
    "doc",
    [
        "```python\nfrom dotenv import load_config\n```\n\nThen call `load_config`.",
        "```js\nimport { load_config } from 'dotenv'\nload_config()\n```",
        "Use `load_config` from `dotenv`.",
    ],
)
def test_a_name_that_the_doc_takes_from_another_package_is_left_alone(repo, doc):
    assert after_rename(repo, doc, {"pyproject.toml": 'name = "app"'}) == []


def test_only_the_newest_versions_docs_speak_of_today(repo):
    after_rename(repo, "", {"docs/v1/a.md": "`load_config`", "docs/v2/a.md": "`load_config`"})
    assert [finding.path for finding in repo.findings()] == ["docs/v2/a.md"]


def test_a_flag_that_a_makefile_passes_on_proves_nothing(repo):
    makefile = "check:\n\tmypy --no-implicit-optional\n"
    assert after_edit(repo, "Makefile", makefile, " --no-implicit-optional", "", "`--no-implicit-optional`") == []


@pytest.mark.parametrize(("header", "count"), [("show(logLevel)", 0), ("show({\n  logLevel,\n})", 1)])
def test_a_parameter_that_no_caller_names_is_no_interface(repo, header, count):
    code = f"export function {header} {{\n  return 1;\n}}\n"
    assert len(after_edit(repo, "a.js", code, "logLevel", "level", "`show` takes `logLevel`.")) == count


def test_a_value_in_a_data_file_defines_nothing(repo):
    assert after_edit(repo, "mode.yml", "tools:\n  - find_symbol\n", "  - find_symbol\n", "", "`find_symbol`") == []


@pytest.mark.parametrize(
    ("path", "code", "name", "doc"),
    [
        ("a.sql", "CREATE TABLE user_accounts (id int);\n", "user_accounts", "The `user_accounts` table."),
        ("a.proto", "message User {\n  string display_name = 1;\n}\n", "display_name", "`display_name`"),
        ("main.tf", 'variable "bucket_name" {\n}\n', "bucket_name", "Set `bucket_name`."),
        ("a.dart", "String loadConfig(String p) {\n  return p;\n}\n", "loadConfig", "`loadConfig`"),
        ("a.py", "class Widget:\n    pass\n", "Widget", "```python\nw = Widget()\n```"),
        ("a.js", "export function parse(x) {}\n", "parse", "```js\nimport {parse} from 'lib'\nparse(1)\n```"),
        ("cli.py", 'sub.add_parser("sync")\n', "sync", "The `sync` command copies."),
        ("a.py", 'x = config["retries"]\n', "retries", "```toml\nretries = 3\n```"),
        ("a.py", LOADER, "load_config", "`load_config` must be called first, and files can be removed with it."),
    ],
)
def test_a_name_is_found_in_less_plain_company(repo, path, code, name, doc):
    assert {reference for _, reference, _ in after_edit(repo, path, code, name, "other", doc)} == {name}


def test_a_guide_to_database_migrations_speaks_of_today(repo):
    assert len(after_rename(repo, "", {"docs/database-migrations.md": "Call `load_config`."})) == 1


def test_a_plain_key_of_some_object_is_no_setting(repo):
    assert after_edit(repo, "a.js", "run({\n  debug: 1,\n});\n", "debug", "x", '```json\n{"debug": true}\n```') == []
