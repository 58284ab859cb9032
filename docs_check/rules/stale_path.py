"""A doc names a file or folder that the change removed or moved.

The path may stand in code, in an example or in prose, and may start at the repository's root or at any
folder above the doc. A file that git now ignores, or that the code still reads or writes under that
name, is taken to be the reader's own.

To mend it, write the new path, or delete what no longer holds.
"""

import posixpath
import re
from collections.abc import Iterator

from docs_check.findings import Cause, Finding
from docs_check.mentions import usage
from docs_check.mentions.doc import Mention
from docs_check.mentions.voice import asserts, is_for_contributors, sentence_at
from docs_check.paths import (
    folder_of,
    folders_above,
    inside,
    is_example,
    is_fixture,
    is_test,
    is_under,
    is_vendored,
    name_of,
)
from docs_check.subject import Subject

# Any project has these, so a user guide that names one means the reader's.
_COMMON_NAME = (
    r"(?i)\..*|(index|main|app|mod|lib|__init__|__main__|conftest|setup|config|settings|test|example|requirements"
    r"|package|pyproject|cargo|go|tox|tsconfig|readme|license|changelog|claude|agents|gemini|yarn|uv|poetry|bun"
    r"|(docker-)?compose|package-lock|pnpm-lock|\w+\.config)\.\w+|dockerfile|makefile|gemfile|rakefile|justfile"
)


def check(subject: Subject) -> Iterator[Finding]:
    yield from _former_homes(subject)
    stale = list(_mentions_of_removed(subject))
    if not stale:
        return
    ignored = subject.change.git.ignored({name for _, path in stale for name in (path, f"{path}/")})
    in_code = _still_in_code(subject, {written.text for written, _ in stale if _could_be_anywhere(written.text)})
    for written, path in stale:
        if ignored.isdisjoint((path, f"{path}/")) and written.text not in in_code:
            yield _finding(subject, written, path)


def _former_homes(subject: Subject) -> Iterator[Finding]:
    """To a reader a move changes nothing, but a ground truth that says where a name is defined is now false."""
    moved = [lost for lost in subject.lost_names if lost.kind == "symbol" and lost.edit.path == lost.edit.new_path]
    for suite in filter(None, map(subject.docs.get, subject.docs.suites if moved else [])):
        for lost in moved:
            for mention in suite.mentions(lost.edit.path):
                is_asked = re.search(rf"\b{lost.name}\b", sentence_at(suite, mention.start, mention.end))
                if is_asked and any(lost.name in subject.code.text(path) for path in subject.change.earlier):
                    message = f"`{lost.name}` is no longer defined in `{mention.text}`"
                    yield mention.finding("stale-path", None, message, Cause(lost.edit.path, lost.occurrence.line))


def _mentions_of_removed(subject: Subject) -> Iterator[tuple[Mention, str]]:
    removed: dict[str, list[str]] = {}
    for path in subject.change.removed_with_folders:
        if not is_vendored(path):
            removed.setdefault(name_of(path), []).append(path)
    for name, holders in subject.docs.holding(removed).items():
        for doc in filter(None, map(subject.docs.get, holders)):
            for written in filter(None, map(_whole_path, doc.mentions(name))):
                meant = _removed_path(subject, written, removed[name])
                if meant and asserts(written, subject.doc_before(doc)) and not _is_readers_own(written):
                    yield written, meant


def _whole_path(mention: Mention) -> Mention | None:
    """Widen a file's name to the path that it ends."""
    head = re.search(r"[\w.@~${}<>:*/-]*$", mention.lead[-200:])
    assert head
    folders = re.sub(r"^.*[>*:](?!/)|^@(?=.*[/.]|$)", "", head[0])
    if (folders and not folders.endswith("/")) or re.match(r"\.\w|/[\w.]", mention.tail):
        return None
    is_plain_word = not folders and not re.search(r"\w\.\w|^\.", mention.text) and not mention.tail.startswith("/")
    if is_plain_word and not (mention.in_span and mention.text[0].isupper() and not mention.lead + mention.tail):
        return None
    return mention._replace(start=mention.start - len(folders))


def _removed_path(subject: Subject, written: Mention, removed: list[str]) -> str | None:
    """The removed path that the doc means, unless it could mean one that is still there."""
    text, after = written.text, subject.change.after
    bases = list(folders_above(written.doc.path))
    if (old_doc := subject.doc_before(written.doc)) and old_doc.path != written.doc.path:
        bases += folders_above(old_doc.path)
    places = [posixpath.normpath(inside(base, text.lstrip("/"))) for base in bases]
    if any(map(after.has, places)):
        return None
    if re.fullmatch(r"/[\w-]+", text) and not is_for_contributors(written):  # a route
        return None
    exact = next((place for place in places if place in removed), None)
    if exact and "/" in text:
        return exact
    if text.startswith(("/", "./", "../")):
        return None
    ending = f"/{text}"
    if "/" not in text and "." not in text and not exact:
        return None
    if any(path.endswith(ending) for path in (*after.entries, *after.folders)):
        return None
    return exact or next((path for path in removed if path.endswith(ending) and _may_mean(written, path)), None)


def _may_mean(written: Mention, path: str) -> bool:
    """A guide's examples have files of their own, which may well be called as one of ours is."""
    if is_fixture(path):
        return False
    if is_for_contributors(written) or is_under(path, folder_of(written.doc.path) or "."):
        return True
    is_in_listing = any(
        each.in_example and not re.search(r"\w", each.lead) for each in written.doc.mentions(name_of(path))
    )
    return not (is_test(path) or is_example(path) or is_in_listing)


def _could_be_anywhere(text: str) -> bool:
    return "/" not in text.removeprefix("./") or re.match(r"\.\w", text) is not None


def _is_readers_own(written: Mention) -> bool:
    if is_for_contributors(written):
        return False
    if _could_be_anywhere(written.text) and re.fullmatch(_COMMON_NAME, written.text.removeprefix("./")):
        return True
    is_at_a_commit = re.search(r"\w:$", written.lead)  # `git show v1.0:src/a.c`
    if is_at_a_commit or (written.in_example and not _is_run_or_drawn(written)):
        return True
    sentence = sentence_at(written.doc, written.start, written.end).partition(written.text)[0]
    return (
        re.search(r"(?i)\b(your( own)?|creates?( an?| the)?( new)?( file)?( called| named| at)?)\W*$", sentence)
        is not None
    )


def _is_run_or_drawn(written: Mention) -> bool:
    """In a guide's example, a path is ours in a command, an import or a tree, and not in output or config."""
    assert written.region
    lead = written.lead
    if not lead.strip() or re.search(r"[├└│]|[|`+]-- |^\s*(#|//)|\b(import|from|require|include)\b", lead):
        return True
    example = written.doc.text[written.region.start : written.region.end]
    if usage.in_config(written) or (re.search(r"(?m)^\s*\$ ", example) and not lead.lstrip().startswith("$ ")):
        return False
    words = usage.command_words(written)
    return not words or (re.fullmatch(r"[a-z.][\w./-]*", words[0]) is not None and "  " not in lead.strip())


def _still_in_code(subject: Subject, names: set[str]) -> set[str]:
    """The names that stand in a string of the product's code, which then looks for such a file or makes one."""
    from docs_check.facts.ownership import is_tool_config

    texts = [subject.code.text(path) for path in subject.code.holding(names) if not is_tool_config(path)]
    patterns = {name: re.compile(rf"""["'/]{re.escape(name.removeprefix("./"))}/?["']""") for name in names}
    return {name for name, pattern in patterns.items() if any(map(pattern.search, texts))}


def _finding(subject: Subject, written: Mention, path: str) -> Finding:
    new = subject.change.new_path(path)
    if new is None:
        return written.finding("stale-path", None, f"`{written.text}` was removed", Cause(path))
    lead, tail = re.findall(r"^((?:\.{0,2}/)*)(.*)", written.text)[0]
    base = path.removesuffix(tail)
    replacement = lead + new.removeprefix(base) if new.startswith(base) else new
    return written.finding("stale-path", replacement, f"`{written.text}` was moved to `{replacement}`", Cause(new))
