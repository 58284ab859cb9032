"""Whether a program writes a doc, so that an edit by hand would be lost."""

import re
from functools import lru_cache

from docs_check.change.change import Change
from docs_check.mentions.doc import Doc
from docs_check.paths import folders_above, inside

_HEADER_LINES = 15
_HEADER = (
    r"(?im)@generated|\b(do not|don.t) (edit|modify)( (this (file|page|doc\w*)|manually|directly|by hand)|\W*$)"
    r"|\bthis (\w+ )?(file|page|doc\w*) (is|was|has been) (auto\w*[- ]?)?generated"
    r"|^(<!--|\.\. |\{/\*)\W*(code |file )?(auto\w*[- ]?)?generated\b"
)
_MARKER = r"(?im)^[ \t]*(?:<!--|\.\. |\{/\*).*(?:\[\[\[|\b(?:begin|start|end|stop)(?:\b|_)|_(?:start|end)\b).*"
_SIGNS = ("[[[", "generat", "doctoc", "tf_docs", "not edit", "not modify", "n't edit", "n't modify")
_CLOSES = r"(?i)(\b|_)(end|stop)(\b|_)"


def is_generated_at(doc: Doc, line: int) -> bool:
    """The doc's folder or header says so, or the line stands between a generator's markers."""
    if any(folder.strip("._") == "generated" for folder in doc.path.split("/")[:-1]):
        return True
    is_whole, markers = _notices(doc)
    above = [each[0] for each in markers if each.start() < doc.line_start(line)]
    return is_whole or (0 < len(above) < len(markers) and not re.search(_CLOSES, above[-1]))


@lru_cache(maxsize=16)
def _notices(doc: Doc) -> tuple[bool, list[re.Match[str]]]:
    """Whether the header calls the whole doc generated, and the markers that open or close a stretch."""
    lower = doc.text.lower()
    if doc.is_suite or not any(sign in lower for sign in _SIGNS):
        return False, []
    markers = [each for each in re.finditer(_MARKER, doc.text) if _is_outside_code(doc, each.end() - 1)]
    markers = [each for each in markers if any(sign in each[0].lower() for sign in _SIGNS)]
    # A notice that follows a marker speaks of that stretch alone.
    header = "\n".join(doc.lines[:_HEADER_LINES])[: markers[0].start() if markers else None]
    return any(_is_outside_code(doc, each.end() - 1) for each in re.finditer(_HEADER, header)), markers


def _is_outside_code(doc: Doc, offset: int) -> bool:
    region = doc.region_at(offset)
    return region is None or region.kind not in ("span", "example")


def marked_as_generated(change: Change, paths: set[str]) -> set[str]:
    """Those of the paths that `.gitattributes` calls `linguist-generated`."""
    files = {inside(folder, ".gitattributes") for path in paths for folder in folders_above(path)}
    entries = change.after.entries
    if not any(b"linguist-generated" in change.after.read(f) for f in files if f in entries and entries[f].is_regular):
        return set()
    fields = change.git.records("check-attr", "-z", "--stdin", "linguist-generated", stdin="\0".join(paths))
    return {path for path, value in zip(fields[::3], fields[2::3], strict=True) if value in ("set", "true")}
