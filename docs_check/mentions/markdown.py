"""The structure of a Markdown or MDX doc, with the syntax that documentation sites add."""

import re

from docs_check.mentions import html
from docs_check.mentions.builder import MASK, Builder
from docs_check.mentions.commonmark import EventReader, Fence
from docs_check.mentions.markup import Markup, Region

_FRONT_MATTER = r"(?s)(---|\+\+\+)[ \t]*\n(?!\n)(.*?)(?<=\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
_MKDOCS_BLOCK = r"""(?m)^([ \t]*+)((?:!!!|\?\?\?\+?) ++(?=\w)|===[+!]* ++(?=["']))"""
_DEFINITION = r"""(?m)^[ \t]*+\[(?!\^)[^\[\]\n]++\]:[ \t]*+(\S++)(?:[ \t]++["'(](.*)["')])?[ \t]*$"""
_MODULE_STATEMENT = r"(?m)^(?:import [\w{*\"']|export (?:const|default|function|let|async|\{)).*(?:\n.+)*"
# What must be in the text, and a pattern whose group is the included path.
_INCLUDES = (
    ("--8<--", r"""(?m)^[ \t>]*+-+8<-+ +["']([^"':\n]++)(?!://)"""),
    ("{!", r"\{![>+-]? *+([\w./-]++)[^!{\n]*!\}"),
    ("{* ", r"(?m)^\{\* ++([\w./-]++).*\*\}"),
    ("{{#", r"(?<!\\)\{\{#(?:include|rustdoc_include|playground) ++([^\s:{}]+)"),
    ("<<< ", r"(?m)^<<< ++([@.\w][^\s#{]*[./][^\s#{]+)"),
    (" include", r"""\{%-? *+include(?:-markdown)?\s++["']([^"'{\n]+)["']"""),
)
_CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode")
_PROSE_DIRECTIVES = (
    "admonition attention card caution danger deprecated dropdown error figure glossary grid grid-item-card "
    "hint important list-table margin note seealso sidebar tab tab-item tab-set table tip topic "
    "versionadded versionchanged versionremoved warning"
)
_MAX_NESTING = 5


def parse_markdown(text: str, *, mdx: bool) -> Markup:
    doc = Builder(text)
    body = 0
    if text.startswith(("---", "+++")) and (front_matter := re.match(_FRONT_MATTER, text)):
        doc.metadata(*front_matter.span(2))
        body = front_matter.end()
    # Docusaurus reads .md files as MDX too.
    mdx = mdx or "from '@theme/" in text or 'from "@theme/' in text
    return _parse(doc, " " * (body - 1) + "\n" + text[body:] if body else text, mdx, 0)


def _parse(doc: Builder, view: str, mdx: bool, depth: int) -> Markup:
    view = _without_jsx_blocks(view) if mdx else _mkdocs_blocks_as_items(_with_fences_under_tags(view))
    reader = EventReader(doc, view)
    reader.read()
    _read_includes(doc, reader.fences)
    for fence in reader.fences:
        _read_fence(doc, fence, mdx, depth)
    fences = [(fence.opening, fence.end) for fence in reader.fences]
    prose = doc.masked(*fences)
    html.read_comments(doc, prose, "<!--", "-->")
    if mdx:
        html.read_comments(doc, prose, "{/*", "*/}")
        _read_module_statements(doc, doc.masked(*fences))
    prose = doc.masked(*fences)
    if "<" in prose:
        html.read_tags(doc, prose)
    _read_definitions(doc, prose)
    _read_site_syntax(doc, prose)
    if "://" in prose:
        doc.bare_urls(doc.masked(*fences, *reader.link_texts))
    return doc.build()


def _mkdocs_blocks_as_items(view: str) -> str:
    """`!!! note` becomes `-   note`, a list item, whose indented body is Markdown as well."""
    if "!!! " not in view and "???" not in view and "===" not in view:
        return view
    return re.sub(_MKDOCS_BLOCK, lambda block: block[1] + "-   ".ljust(len(block[2]), "x"), view)


def _without_indentation(view: str) -> str:
    """Indentation moves to the end of the line before, so nothing else changes its offset."""
    indentation = r"\n(?:[ \t]*+(?:[-*+]|\d+\.) ++(?=```|~~~)|[ \t]+)"
    return re.sub(indentation, lambda found: "\n".rjust(len(found[0])), "\n" + view)[1:]


def _without_jsx_blocks(view: str) -> str:
    """MDX has neither indented code nor HTML blocks: what stands under a tag is Markdown."""
    return _tags_as_text(_without_indentation(view))


def _with_fences_under_tags(view: str) -> str:
    """An HTML block would swallow a fence right under it, and its closing line would open another."""
    if ">\n```" not in view:
        return view
    tag_lines = r"(?m)^(?:[ \t]*+<.*\n)+(```)?"
    return re.sub(tag_lines, lambda lines: _tags_as_text(lines[0]) if lines[1] else lines[0], view)


def _tags_as_text(view: str) -> str:
    return re.sub(r"(?m)^( {0,3})<(?=[A-Za-z/])(?!https?:)", r"\1.", view)


def _read_includes(doc: Builder, fences: list[Fence]) -> None:
    """Includes are expanded before Markdown is read, so they work in a fence too."""
    patterns = [pattern for sign, pattern in _INCLUDES if sign in doc.text]
    if not patterns:
        return
    # A fence with more than one line and a template tag shows a template.
    templates = [
        (fence.start, fence.end)
        for fence in fences
        if "{%" in (code := doc.text[fence.start : fence.end].strip()) and "\n" in code
    ]
    text = doc.masked(*templates)
    for pattern in patterns:
        for include in re.finditer(pattern, text):
            if MASK not in include[0]:
                doc.link(*include.span(1), "include")


def _read_fence(doc: Builder, fence: Fence, mdx: bool, depth: int) -> None:
    directive = re.match(r"\{([\w:-]+)\}\s*(\S*)", fence.info) if fence.info.startswith("{") else None
    name, argument = directive.groups() if directive else ("", "")
    code = doc.text[fence.start : fence.end]
    if name in ("include", "literalinclude", "image", "figure"):
        start = doc.text.find(argument, doc.text.find("}", fence.opening), fence.start)
        if start >= 0:
            doc.link(start, start + len(argument), "include" if "include" in name else "image")
    doc.has_generated_parts |= name.startswith("auto")
    if name in ("eval-rst", "toctree"):
        from docs_check.mentions import rst

        doc.embed(rst.parse_rst(code) if name == "eval-rst" else rst.parse_toctree(code), fence.start)
    elif depth < _MAX_NESTING and (fence.info == "mdx-code-block" or name in _PROSE_DIRECTIVES.split()):
        view = _without_indentation(code) if code.startswith((" ", "\t")) else code
        doc.embed(_parse(Builder(code), view, mdx or not name, depth + 1), fence.start)
    else:
        language = re.search(r"[\w+#-]+|$", argument if name in _CODE_DIRECTIVES else fence.info)
        doc.regions.append(Region(fence.start, fence.end, "example", language[0].lower() if language else ""))


def _read_module_statements(doc: Builder, prose: str) -> None:
    for statement in re.finditer(_MODULE_STATEMENT, prose):
        if statement.start() > 1 and prose[statement.start() - 2] not in "\n-" + MASK:
            continue  # a wrapped sentence
        doc.metadata(*statement.span())
        for source in re.compile(r"""from ["']((?:\.\.?|@site)/[^"'\n]+)["']""").finditer(prose, *statement.span()):
            doc.link(*source.span(1), "include")


def _read_definitions(doc: Builder, prose: str) -> None:
    """The definitions left in the prose are unused, and some are comments: `[//]: # (text)`."""
    if "]:" not in prose:
        return
    for definition in re.finditer(_DEFINITION, prose):
        if definition[1] in ("#", "<>") and definition[2]:
            doc.metadata(definition.start(), definition.start(2))
            doc.regions.append(Region(*definition.span(2), "comment"))
        else:
            doc.metadata(*definition.span())


def _read_site_syntax(doc: Builder, prose: str) -> None:
    doc.has_generated_parts |= "{{" in prose.replace("={{", "") or "{%" in prose or "--8<--" in prose
    if ")=" in prose:
        for label in re.finditer(r"(?m)^[ \t]*+\(([^()\n]+)\)=[ \t]*$", prose):
            doc.ids.append(label[1])
            doc.metadata(*label.span(1))
    if "{#" in prose or "{:" in prose or "{ #" in prose:
        known = set(doc.ids)
        doc.ids += [name for name in re.findall(r"\{:? *#([\w.:-]+)", prose) if name not in known]
    if "::: " in prose:
        # A container such as `::: tip` is closed by a bare `:::`; a mkdocstrings line is not.
        has_containers = re.search(r"(?m)^[ \t]*+:::+[ \t]*$", prose)
        for autodoc in re.finditer(r"(?m)^[ \t]*+::: ++([\w.]+)[ \t]*$", prose):
            if "." in autodoc[1] or not has_containers:
                doc.span(*autodoc.span(1), "autodoc")
                doc.has_generated_parts = True
