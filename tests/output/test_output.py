from docs_check.findings import Cause, Finding, Report, Skipped
from docs_check.output.nudge import nudge_for
from docs_check.output.text import as_text


def finding(path="README.md", line=1, column=1, name="old", excerpt=""):
    return Finding("stale-name", path, line, column, name, None, f"`{name}` was removed", Cause("a.py", 3), excerpt)


def test_a_repositorys_text_cannot_steer_the_terminal():
    text = as_text(Report([finding(path="a\nb.md", excerpt="\x1b[31m[bold]old")], [], 1))
    assert text.splitlines()[:2] == [
        r"a\nb.md:1:1  stale-name  `old` was removed (a.py:3)",
        r"    1 | \x1b[31m[bold]old",
    ]


def test_a_long_line_is_cut_around_the_reference():
    shown = as_text(Report([finding(column=501, excerpt="x" * 500 + "old" + "y" * 500)], [], 1)).splitlines()[1]
    assert "xoldy" in shown
    assert len(shown) < 160


def test_a_skipped_file_is_never_silently_clean():
    text = as_text(Report([], [Skipped("a.md", "larger than 5 MB")]))
    assert text == "a.md  skipped: larger than 5 MB\nNo stale references. 1 file could not be checked."


def test_a_nudge_names_ten_places_and_every_cause_gets_one():
    nudge = nudge_for(Report([*(finding(line=line) for line in range(1, 21)), finding("z.md", name="other")], []))
    assert nudge.count("README.md:") == 9
    assert "z.md:1" in nudge
    assert "11 more places" in nudge


def test_translations_count_as_one_place():
    nudge = nudge_for(Report([finding(), finding("README.ja.md"), finding("README.zh-CN.md")], []))
    assert "(a.py:3): README.md:1 (and its translations)\n" in nudge
