"""Whether today's code still bears a claim out."""

import re

from docs_check.claims.reading import Claim
from docs_check.facts.code import Code
from docs_check.facts.lost import LostName
from docs_check.facts.ownership import is_tool_config, makes_flags
from docs_check.facts.renames import successor
from docs_check.facts.sightings import Sighting, Sightings
from docs_check.paths import folder_of, is_under, name_of, stem_of
from docs_check.words import is_code_shaped, spellings

_DEFINITIONS = ("function", "class", "method", "field", "constant", "parameter", "key")


def words_to_find(claim: Claim) -> set[str]:
    """The words whose presence in the code could make the claim true."""
    lost = claim.lost
    if lost.kind == "variable":
        return {lost.name, *_prefixes(lost.name)}
    if claim.form in ("flag", "command"):
        return spellings(lost.name) | spellings(lost.name.removeprefix("no-"))
    return spellings(lost.name) if claim.form == "name" and lost.kind in ("key", "member") else {lost.name}


def _prefixes(variable: str) -> list[str]:
    """`APP` and `APP_`, from which a program may put `APP_LOG_LEVEL` together."""
    ends = [match.start() for match in re.finditer("_", variable) if match.start()]
    return [variable[:end] + suffix for end in ends for suffix in ("", "_")]


def is_true(claim: Claim, sightings: Sightings, code: Code, scope: str) -> bool:
    """`scope` is the folder of which the doc speaks."""
    dangling = set()
    for sighting in sightings.of(words_to_find(claim)):
        if not is_under(sighting.path, scope) or sighting.path in dangling:
            continue
        if _is_dangling(claim.lost, sighting):
            dangling.add(sighting.path)
        elif _bears_out(claim, sighting, code):
            return True
    return False


def _is_dangling(lost: LostName, sighting: Sighting) -> bool:
    """A caller that the change forgot: it still takes the name from the file that lost it."""
    occurrence, path = sighting.occurrence, lost.edit.path
    if lost.kind != "symbol" or occurrence.role not in ("import", "member") or sighting.path == lost.edit.new_path:
        return False
    module = re.split(r"[./:]", re.sub(r"\.[cm]?[jt]s$", "", occurrence.owner))[-1]
    return module == stem_of(path) and module != name_of(folder_of(path))


def _bears_out(claim: Claim, sighting: Sighting, code: Code) -> bool:
    lost, seen = claim.lost, sighting.occurrence
    if claim.form == "task":
        return seen.role == lost.occurrence.role
    if claim.form == "extra":
        return seen.role in ("extra", "key", "word") or (seen.role == "import" and sighting.path == lost.edit.path)
    if claim.form == "export":
        return seen.role in ("function", "class", "constant", "import", "key", "word") or _is_alias(lost, sighting)
    if claim.form == "member":
        return _is_inherited_or_kept(lost, sighting, code)
    if claim.form == "keyword":
        return _is_still_taken(lost, sighting, code)
    if claim.form in ("flag", "command"):
        return _is_offered(claim, sighting, code)
    if lost.kind == "variable" and seen.word != lost.name:
        is_prefix = seen.word.endswith("_") or re.search(r"(?i)prefix|env", seen.owner) is not None
        return is_prefix and seen.role in ("string", "text")
    if seen.word not in (lost.name, claim.mention.text):
        if lost.occurrence.role == "string" and sighting.path != lost.edit.new_path and lost.edit.path.endswith(".go"):
            return False  # a struct tag spells its key out, so no other file supplies it
        # A serializer may respell a name; but a name that was renamed to its other spelling is gone.
        return seen.role in ("field", "key", "string") and not ((new := successor(lost)) and new.word == seen.word)
    if seen.role == "text":
        return not is_code_shaped(lost.name) or lost.occurrence.role in ("string", "script") or lost.kind == "variable"
    if seen.role in ("parameter", "argument"):
        return lost.kind != "symbol" or not is_code_shaped(lost.name)
    return seen.role != "local"


def _is_alias(lost: LostName, sighting: Sighting) -> bool:
    """A lazy export names it in a string; a module may be an object, with members."""
    seen = sighting.occurrence
    if not lost.edit.path.endswith((".py", ".go")):
        return seen.role in ("method", "field")
    return seen.role == "string" and (is_code_shaped(lost.name) or name_of(sighting.path) == "__init__.py")


def _is_inherited_or_kept(lost: LostName, sighting: Sighting, code: Code) -> bool:
    seen = sighting.occurrence
    if seen.role in ("word", "string") or (seen.role in _DEFINITIONS and seen.owner == lost.owner):
        return seen.role != "parameter"
    if seen.role in ("function", "constant", "member") and f"{lost.owner}.{lost.name}" in code.text(sighting.path):
        return True  # added from outside the class, as an extension is
    classes = [each for each in lost.edit.new.occurrences([lost.owner]) if each.role == "class"]
    may_inherit = not classes or any(each.bases for each in classes)
    return may_inherit and seen.role in ("method", "field", "function", "key")


def _is_still_taken(lost: LostName, sighting: Sighting, code: Code) -> bool:
    seen, text = sighting.occurrence, lost.edit.new_text
    if seen.role in ("parameter", "field") and seen.owner == lost.owner:
        return True
    if lost.kind == "member":
        return _is_inherited_or_kept(lost, sighting, code)
    # The function may pass its keywords on, read them from an object, inherit them, or have moved.
    header = re.search(
        rf"(?s)\b(?:def|fun|func) {lost.owner}\(.*?[:{{]\n|\bclass {lost.owner}\b.*?def __init__.*?:\n", text
    )
    return (header is None or "**" in header[0]) and seen.role not in ("local", "text")


def _is_offered(claim: Claim, sighting: Sighting, code: Code) -> bool:
    """The flag or subcommand is spelled out, or a library makes it from a name in a file that uses the library."""
    seen, text = sighting.occurrence, code.text(sighting.path)
    if is_tool_config(sighting.path):
        return False
    if seen.role in ("string", "text", "word"):
        if claim.form == "command":
            return seen.role != "text" and seen.word == claim.mention.text
        if re.search(rf"--(\[no-\])?{seen.word}(?![\w-])", seen.value or text):
            return seen.role != "text" or _reads_like_usage(seen.value or "")
        return seen.role == "string" and makes_flags(text)
    roles = ("function", "method", "field", "key") if claim.form == "command" else ("field", "parameter", "key")
    return seen.role in roles and makes_flags(text)


def _reads_like_usage(text: str) -> bool:
    """A usage text lists flags at the start of its lines; an error message only talks about one."""
    return re.search(r"(?m)^\s*(-\w,? +)?--", text) is not None
