import json

from docs_check.findings import Cause, Finding, Report, Review, Skipped
from docs_check.output.github import as_github
from docs_check.output.sarif import as_sarif

CALL = "Call `load_config()` first.\n"
ODD = Finding("stale-name", "a,b: é#%.md", 2, 3, "old", None, "[x](1) {0} %0A\r\n::stop\x1b", Cause("c.py"), "a old")
WHOLE_FILE = Finding("bloated-doc", "a.md", 1, 1, "a.md", None, "too long", Cause("a.md"))
EVERY_KIND = Report([ODD, WHOLE_FILE], [Skipped("caf\udce9.md", "too big")], 2, review=(Review("a.md", 3, 5, "why"),))


def renamed(repo, docs):
    repo.commit({"config.py": "def load_config():\n    return {}\n", **docs})
    return repo.write({"config.py": "def read_config():\n    return {}\n"})


def run_of(report):
    return json.loads(as_sarif(report))["runs"][0]


def fingerprints(repo, text):
    findings = renamed(repo, {"README.md": text}).findings()
    return [each["partialFingerprints"]["mention/v1"] for each in run_of(Report(findings, []))["results"]]


def test_sarif_gives_the_place_the_cause_the_fix_and_the_help(repo):
    done = renamed(repo, {"README.md": "\ufeff😀 é `load_config()`\r\n".encode()}).run("--format", "sarif")
    (run,) = json.loads(done.stdout)["runs"]
    (result,) = run["results"]
    region = {"startLine": 1, "startColumn": 6, "endColumn": 17}
    assert (done.returncode, run["columnKind"]) == (1, "unicodeCodePoints")
    assert result["locations"][0]["physicalLocation"]["region"] == region
    assert result["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "config.py"
    (edit,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
    assert edit == {"deletedRegion": region, "insertedContent": {"text": "read_config"}}
    (rule,) = (each for each in run["tool"]["driver"]["rules"] if each["id"] == result["ruleId"])
    assert "To mend it" in rule["help"]["text"]


def test_fingerprints_tell_equal_mentions_apart_and_survive_a_move(repo):
    other = "Then `load_config()` again.\n"
    before = fingerprints(repo, f"{CALL}\n{CALL}\n{other}")
    assert len(set(before)) == 3
    assert fingerprints(repo, f"# Title\n\n{CALL}\n\n {CALL}\n{other}") == before
    assert fingerprints(repo, other) == before[2:]


def test_sarif_keeps_text_inert_and_encodes_paths():
    run = run_of(EVERY_KIND)
    odd, whole_file, passage = run["results"]
    assert odd["message"]["text"] == r"\[x\](1) {{0}} %0A\\r\\n::stop\\x1b (c.py)"
    assert odd["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%2Cb%3A%20%C3%A9%23%25.md"
    assert whole_file["locations"][0]["physicalLocation"]["region"] == {"startLine": 1}
    assert not {"fixes", "relatedLocations"} & set(whole_file)
    assert passage["level"] == "note"
    (skipped,) = run["invocations"][0]["toolExecutionNotifications"]
    assert skipped["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "caf%E9.md"


def test_each_annotation_is_one_line_of_inert_text():
    assert as_github(EVERY_KIND).splitlines()[:-1] == [
        "::error file=a%2Cb%3A é#%25.md,line=2,col=3,endColumn=5,title=stale-name"
        r"::[x](1) {0} %250A\r\n::stop\x1b (c.py)",
        "::error file=a.md,line=1,title=bloated-doc::too long",
        "::notice file=a.md,line=3,endLine=5,title=Also check::why",
        r"::warning file=caf\udce9.md,title=Skipped::caf\udce9.md: too big",
    ]
