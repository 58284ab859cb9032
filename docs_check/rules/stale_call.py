"""An example calls a function with arguments that worked before the change and no longer do.

The function gained a required parameter, or takes fewer positional ones. This covers Python, TypeScript,
Go, Rust, Ruby, PHP and Kotlin, where the project has one function of that name. A keyword that is gone is
reported by `stale-name`.

To mend it, bring the call in line with the new signature.
"""

import re
from collections.abc import Iterator

from docs_check.facts.signatures import Signature, arguments_at, changed_signatures
from docs_check.findings import Cause, Finding
from docs_check.mentions import usage
from docs_check.mentions.doc import Mention
from docs_check.mentions.voice import asserts, defines_itself
from docs_check.subject import Subject
from docs_check.words import is_code_shaped

_FILES = 30  # a name in more files than this is too common to pin on one function


def check(subject: Subject) -> Iterator[Finding]:
    changed = [(edit, *change) for edit in subject.edits for change in changed_signatures(edit)]
    holders = subject.docs.holding({name for _, name, _, _ in changed})
    for edit, name, old, new in changed:
        findings = [
            mention.finding("stale-call", None, f"`{name}` {fault}", Cause(edit.new_path, new.line))
            for doc in filter(None, map(subject.docs.get, holders.get(name, ())))
            if f"{name}(" in doc.text
            for mention in doc.mentions(name)
            if (fault := _new_fault(mention, old, new)) and _calls_ours(subject, mention)
        ]
        if findings and _is_defined_once(subject, name):
            yield from findings


def _new_fault(mention: Mention, old: Signature, new: Signature) -> str | None:
    if not (mention.region and usage.is_called(mention)):
        return None
    arguments = arguments_at(mention.doc.text[: mention.region.end], mention.end + 1)
    # In a sentence, `name()` and `name(a, b)` are only how a function is named.
    if arguments is None or (not mention.in_example and all(map(str.isidentifier, arguments))):
        return None
    if any(re.match(r"\*|\.\.\.|…|\[.*\.\.\.|<", argument) for argument in arguments):
        return None
    keywords = {match[1] for argument in arguments if (match := re.match(r"(\w+) ?(=(?![=>])|: )", argument))}
    positional = len(arguments) - len(keywords)
    return None if old.fault(positional, keywords) else new.fault(positional, keywords)


def _calls_ours(subject: Subject, mention: Mention) -> bool:
    qualifier, source = usage.qualifier(mention), usage.source_of(mention)
    if defines_itself(mention.doc, mention.text) or (source and not subject.project.is_own_module(source)):
        return False
    is_ours = is_code_shaped(mention.text) or not qualifier or bool(source) or subject.project.is_own_module(qualifier)
    return is_ours and asserts(mention, subject.doc_before(mention.doc))


def _is_defined_once(subject: Subject, name: str) -> bool:
    definition = rf"\b(def|fn|fun|function|func( \([^()]*\))?|class) {name}\b"
    texts = map(subject.code.text, subject.code.holding([name])[: _FILES * 10])
    return sum(len(re.findall(definition, text)) for text in texts) == 1
