"""Whether a name in a doc is somebody else's, an example's or another library's, and only spelled like ours."""

import re
from functools import lru_cache

from docs_check.facts.lost import LostName
from docs_check.facts.project import Project
from docs_check.mentions import usage
from docs_check.mentions.doc import Doc, Mention
from docs_check.mentions.voice import defines_itself, is_for_contributors, sentence_at


def is_examples_own(lost: LostName, mention: Mention) -> bool:
    """An example that defines a method overrides ours, and one that assigns to a constant sets ours."""
    if mention.in_example and _is_private(lost) and not is_for_contributors(mention):
        return True
    if lost.occurrence.role == "method" or lost.name.isupper() or usage.qualifier(mention) is not None:
        return False
    is_keyword = usage.is_config_key(mention) or (lost.kind != "symbol" and mention.tail.startswith(("=", ":")))
    return not is_keyword and defines_itself(mention.doc, lost.name)


def _is_private(lost: LostName) -> bool:
    """No code outside its package or module could have used it."""
    if lost.kind != "symbol":
        return False
    if lost.edit.path.endswith(".go"):
        return lost.name[0].islower()
    is_module = re.search(r"(?<!\.d)\.m?[jt]sx?$", lost.edit.path) and "\nexport " in lost.edit.old_text
    return bool(is_module) and not re.search(
        rf"\bexport ([\w* ]*|(type )?\{{[^}}]*)\b{lost.name}\b", lost.edit.old_text
    )


def is_other_librarys(mention: Mention, project: Project) -> bool:
    library = _library_named(mention)
    if library is not None:
        return not project.is_own_module(library)
    # Where the doc imports the name from another package, that is what it means, unless it says otherwise.
    packages = _imported_from(mention.doc, mention.text) if usage.qualifier(mention) is None else []
    return (
        bool(packages)
        and not project.is_nameless
        and not any(_is_own_package(package, project) for package in packages)
    )


def is_imported(mention: Mention) -> bool:
    return bool(_imported_from(mention.doc, mention.text))


def _library_named(mention: Mention) -> str | None:
    if mention.in_example:
        return usage.source_of(mention)
    if mention.region and mention.region.language and (root := re.match(r"~?([a-z]\w*)\.\w+\.", mention.lead)):
        return root[1]  # a Sphinx role with a whole dotted name
    before, _, after = sentence_at(mention.doc, mention.start, mention.end).partition(mention.text)
    named = re.search(r"`([\w-]+)`+ (library|package|crate|gem)(?! to)\b", before) or re.match(
        r"`+ from `+([\w-]+)`", after
    )
    return named[1] if named else None


@lru_cache(maxsize=256)
def _imported_from(doc: Doc, name: str) -> list[str]:
    if "import " not in doc.text:
        return []
    script = rf"""import [\w, ]*\{{[^}}]*\b{name}\b[^}}]*\}} from (["'][^"']+)"""
    python = rf"from ([\w.]+) import (?:[\w, ]*|\([^)]*)\b{name}\b"
    return re.findall(script, doc.text) + re.findall(python, doc.text)


def _is_own_package(package: str, project: Project) -> bool:
    if package[0] in "\"'":
        return (
            package[1] in "./~#$" or package[1:3] == "@/" or any(map(project.is_own_name, package[1:].split("/")[:2]))
        )
    return package.startswith(".") or project.is_own_module(package.partition(".")[0])
