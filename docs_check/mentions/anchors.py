"""Which fragments lead somewhere in a doc, on GitHub and on a site built from it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

from docs_check.mentions.markup import Markup

# Circled and squared letters are symbols by category, yet GitHub keeps them.
_LETTER_SYMBOLS = ((0x24B6, 0x24E9), (0x1F130, 0x1F149), (0x1F150, 0x1F169), (0x1F170, 0x1F189))
# Letters that Unicode does not take apart, as docutils writes them.
_SPELLED_OUT = str.maketrans(dict(zip("øđħıłŧßæœ", [*"odhilt", "sz", "ae", "oe"], strict=True)))


def github_anchors(markup: Markup) -> list[str]:
    """One anchor for each heading, in order."""
    return _numbered((_github(heading.text) for heading in markup.headings), "-")


class Anchors:
    """With `site`, the anchors of the common site generators count as well as GitHub's."""

    def __init__(self, markup: Markup) -> None:
        self._markup = markup
        self._ids = {"", "top", *map(_key, markup.ids)}

    def has(self, fragment: str, *, site: bool) -> bool:
        forms = _forms(fragment)
        return (
            not self._ids.isdisjoint(forms)
            or self.heading_of(fragment, site=site) is not None
            or (site and not self._site_ids.isdisjoint(forms))
        )

    def heading_of(self, fragment: str, *, site: bool) -> int | None:
        """The index of the heading that the fragment names."""
        forms = [form for form in _forms(fragment) if form]
        index = _first(self._on_github, forms)
        return _first(self._on_sites, forms) if index is None and site else index

    @cached_property
    def github(self) -> list[str]:
        return github_anchors(self._markup)

    @cached_property
    def _on_github(self) -> dict[str, int]:
        explicit = [heading.id for heading in self._markup.headings]
        return _indexes([explicit, self.github])

    @cached_property
    def _on_sites(self) -> dict[str, int]:
        texts = [heading.text.strip() for heading in self._markup.headings]
        return _indexes(_numbered(map(slug, texts), separator) for slug, separator in _SITES)

    @cached_property
    def _site_ids(self) -> set[str]:
        return set(map(_docutils, self._markup.ids))


def _first(indexes: dict[str, int], forms: list[str]) -> int | None:
    return next((indexes[form] for form in forms if form in indexes), None)


def _indexes(anchor_lists: Iterable[list[str]]) -> dict[str, int]:
    indexes: dict[str, int] = {}
    for anchors in anchor_lists:
        for index, anchor in enumerate(anchors):
            indexes.setdefault(_key(anchor), index)
    return indexes


def _key(anchor: str) -> str:
    return anchor.lower().replace("\ufe0f", "")


def _forms(fragment: str) -> list[str]:
    forms = [_key(fragment)]
    if "%" in fragment:
        from urllib.parse import unquote

        forms.append(_key(unquote(fragment)))
    return forms + [form.removeprefix("user-content-") for form in forms]


def _numbered(slugs: Iterable[str], separator: str) -> list[str]:
    repeats: dict[str, int] = {}
    for slug in slugs:
        anchor = slug
        while anchor in repeats:
            repeats[slug] += 1
            anchor = f"{slug}{separator}{repeats[slug]}"
        repeats[anchor] = 0
    return list(repeats)


def _github(text: str) -> str:
    """Also Docusaurus and Hugo."""
    return re.sub(r"[^a-z0-9_ -]", _kept_by_github, text.lower()).replace(" ", "-")


def _kept_by_github(character: re.Match[str]) -> str:
    category = unicodedata.category(character[0])
    kept = category[0] in "LM" or category in ("Nd", "Nl", "Pc")
    return character[0] if kept or any(a <= ord(character[0]) <= b for a, b in _LETTER_SYMBOLS) else ""


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def _python_markdown(text: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _ascii(text)).strip().lower())


def _vitepress(text: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    slug = re.sub(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”‘’<>,.?/]+""", "-", plain).strip("-").lower()
    return "_" + slug if slug[:1].isdigit() else slug


def _mdbook(text: str) -> str:
    return re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", text)).lower()


def _kramdown(text: str) -> str:
    return re.sub(r"^[^a-z]+|[^a-z0-9 -]", "", text.lower()).replace(" ", "-") or "section"


def _docutils(text: str) -> str:
    plain = _ascii(text.lower().translate(_SPELLED_OUT))
    return re.sub(r"[^a-z0-9]+", "-", plain).lstrip("-0123456789").rstrip("-")


# How each makes a slug, and what it puts before the number of a repeat.
_SITES: tuple[tuple[Callable[[str], str], str], ...] = (
    (_github, "-"),
    (_python_markdown, "_"),
    (_vitepress, "-"),
    (_mdbook, "-"),
    (_kramdown, "-"),
    (_docutils, "-"),
    (lambda text: text.lower().replace(" ", "-"), "-"),  # a site of one's own making often does no more
)
