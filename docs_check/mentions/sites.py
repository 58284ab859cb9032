"""The sites that are built from the docs: where their pages lie, and under which addresses they are served."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from docs_check.facts.project import Project
from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs
from docs_check.paths import folder_of, folders_above, inside, is_in_doc_folder, is_under, name_of

USUAL_ROOTS = ("public", "static", "content", "docs", "src", "source", "pages", "content/docs", "src/content/docs")
_CONFIGS = tuple(
    "mkdocs.y zensical.toml docusaurus.config. book.toml conf.py _config.yml _quarto.yml hugo. astro.config."
    " next.config. nuxt.config. docs.json mint.json _sidebar.md".split()
)
_CONFIG_FOLDERS = (".vitepress", ".vuepress")
_REDIRECT_FILES = ("_redirects", "redirects.", "vercel.json", "netlify.toml")
_FOLDER_SETTING = (
    r"(?m)^[ \t-]*(?:docs_dir|base_path|srcDir|src|path|staticDirectories)\s*[:=](.*(?:\n[ \t]*- [^:\n]*$)*)"
)
# A `url` that is nested deeper is an author's or a logo's.
_URL_SETTING = (
    r"""(?m)^(?:[ \t]*(?:site_url|html_baseurl|site|hostname|baseURL)|(?: {0,2}|\t)url)"""
    r"""\s*[:=]\s*["']?(https?://[^\s"']+)"""
)
_BASE_SETTING = r"""(?m)^[ \t]*(?:baseUrl|baseurl|base|site-url)\s*[:=]\s*["']?(/[\w./-]*)"""
_MANIFEST_URL = r"""(?im)^[ \t"']*{}["']?\s*[:=]\s*["']?(https?://[^\s"'#]+)"""
_SCHEME = r"https?://(?:www\.)?"
# Of the versions that Read the Docs serves, only `latest` is built from the default branch.
_TODAYS_VERSION = r"(?:/en/latest|(?!/en/(?:stable|v?\d)))"


class Site:
    def __init__(self, docs: Docs, folder: str, configs: list[str]) -> None:
        self.folder = folder
        self._docs = docs
        self._configs = configs

    @cached_property
    def config(self) -> str:
        return "\n".join(map(self._docs.text, self._configs))

    @property
    def is_sphinx(self) -> bool:
        is_jupyter_book = inside(self.folder, "_config.yml") in self._configs and "\nsphinx:" in self.config
        return is_jupyter_book or inside(self.folder, "conf.py") in self._configs

    @cached_property
    def named_roots(self) -> list[str]:
        """The folders in which the config says that pages, snippets or assets lie."""
        names = (name for value in re.findall(_FOLDER_SETTING, self.config) for name in re.findall(r"[\w./-]+", value))
        places = (posixpath.normpath(inside(self.folder, name)) for name in names)
        return [place for place in places if place in self._docs.snapshot.folders]

    @cached_property
    def roots(self) -> list[str]:
        """The folders from which a path that starts with a slash may count."""
        bases = [*self.named_roots, self.folder]
        places = [*bases, *(inside(base, root) for base in bases for root in USUAL_ROOTS)]
        return [place for place in dict.fromkeys(places) if place in self._docs.snapshot.folders]

    @cached_property
    def base(self) -> str:
        """The path under which the host serves the site."""
        found = re.search(_BASE_SETTING, self.config)
        return found[1].rstrip("/") if found else ""

    @property
    def urls(self) -> list[str]:
        return [
            url.rstrip("/").removesuffix(self.base) + self.base for url in re.findall(_URL_SETTING, self.config)[:1]
        ]

    @property
    def is_versioned(self) -> bool:
        """It serves the docs of the last release, which today's files do not change."""
        return inside(self.folder, "versioned_docs") in self._docs.snapshot.folders

    @cached_property
    def pages(self) -> list[str]:
        return sorted(path for path in self._docs.paths if is_under(path, self.folder))

    @cached_property
    def routes(self) -> dict[str, str]:
        """Each page by the place, without a suffix, that the site serves it from."""
        return {route: page for page in self.pages for route in self._routes_of(page)}

    def _routes_of(self, page: str) -> Iterator[str]:
        route = without_numbers(posixpath.splitext(page)[0])
        slug = slug_of(self._docs.text(page))
        if slug.startswith("/"):
            yield from (root + slug.rstrip("/") for root in self.roots if root != self.folder and is_under(page, root))
            return
        yield inside(folder_of(route), slug) if slug else route
        for source, target in self._rewrites:
            if (start := f"/{route}".find(f"/{source}")) >= 0:
                yield route[:start] + target + route[start + len(source) :]

    @cached_property
    def _rewrites(self) -> list[tuple[str, str]]:
        """VitePress's rules, each side up to its first parameter."""
        table = "".join(re.findall(r"rewrites:\s*\{([^}]*)", self.config))
        side = r"""["']([^"':]*?)(?:\.md|:[^"']*)?["']"""
        return re.findall(rf"{side}\s*:\s*{side}", table)

    def redirects(self, route: str) -> bool:
        """The site's config, its host's, or a page's front matter sends this address on."""
        return _bare(route) in self._redirected

    @cached_property
    def _redirected(self) -> set[str]:
        files = (path for path in self._docs.snapshot.entries if name_of(path).startswith(_REDIRECT_FILES))
        settings = [self.config, *(front_matter_of(self._docs.text(page)) for page in self.pages)]
        rules = [rule for text in settings for rule in re.findall(r"(?is)(?:redirect|aliases:).*", text)]
        rules = [re.split(r"\nnav:", rule)[0] for rule in rules]
        return {
            _bare(word) for rule in (*rules, *map(self._docs.text, files)) for word in re.findall(r"[\w./-]+", rule)
        }


class Sites:
    def __init__(self, docs: Docs, project: Project) -> None:
        self._docs = docs
        self._project = project

    @cached_property
    def _by_folder(self) -> dict[str, Site]:
        configs: dict[str, list[str]] = {}
        for path in self._docs.snapshot.entries:
            if name_of(path).startswith(_CONFIGS):
                configs.setdefault(folder_of(path), []).append(path)
            elif "press/" in path and (hidden := next((name for name in _CONFIG_FOLDERS if f"{name}/" in path), None)):
                folder, _, rest = path.partition(f"{hidden}/")
                configs.setdefault(folder.rstrip("/"), []).extend([path] if rest.startswith("config") else [])
        return {folder: Site(self._docs, folder, paths) for folder, paths in configs.items()}

    def around(self, path: str) -> Site | None:
        """The site whose config lies nearest above the path."""
        return next((self._by_folder[folder] for folder in folders_above(path) if folder in self._by_folder), None)

    def serves(self, doc: Doc) -> bool:
        if doc.path.endswith(".mdx") or (doc.text.startswith("---\n") and is_in_doc_folder(doc.path)):
            return True
        if (site := self.around(doc.path)) is None:
            return False
        is_usual = is_in_doc_folder(doc.path) or doc.path.startswith(("content/", "src/"))
        return bool(site.folder) or is_usual or any(is_under(doc.path, root) for root in site.named_roots)

    def at(self, url: str) -> tuple[Site, int] | None:
        """The site that the URL lies on, and how much of the URL names it."""
        for pattern, site in self._patterns:
            if found := re.match(pattern, url):
                return site, found.end()
        return None

    @cached_property
    def _patterns(self) -> list[tuple[str, Site]]:
        sites = [site for site in self._by_folder.values() if not site.is_versioned]
        urls = [(url, site) for site in sites for url in site.urls]
        if len(sites) == 1 and not urls:
            urls = [(url, sites[0]) for url in self._declared_urls()]
        hosts = [(re.sub(rf"^{_SCHEME}|(/en/\w+)?/?$", "", url), site) for url, site in urls]
        hosts.sort(key=lambda pair: -len(pair[0]))
        return [(rf"{_SCHEME}{re.escape(host)}{_TODAYS_VERSION}(?=[/#]|$)", site) for host, site in hosts]

    def _declared_urls(self) -> list[str]:
        text = "\n".join(self._docs.text(path) for path in self._project.manifests if "/" not in path)
        urls = re.findall(_MANIFEST_URL.format("doc(?:s|umentation)"), text)
        urls = urls or re.findall(_MANIFEST_URL.format("homepage"), text)
        urls += [self._docs.text(path).strip() for path in self._docs.snapshot.entries if name_of(path) == "CNAME"]
        return [url for url in urls if url and not re.match(rf"{_SCHEME}git(hub|lab)\.com/", url)]


def front_matter_of(text: str) -> str:
    return text[: max(text.find("\n---", 3), 0)] if text.startswith("---\n") else ""


def slug_of(text: str) -> str:
    """The name under which a page asks to be served. A `slug` beats an `id`."""
    named = dict(re.findall(r"""(?m)^(slug|id):[ \t]*["']?([^\s"']+)""", front_matter_of(text)))
    return str(named.get("slug") or named.get("id", ""))


def without_numbers(path: str) -> str:
    """Sites leave the `01-` that orders a file or folder out of its address."""
    return re.sub(r"(?<![^/])\d+[-_.]+(?=[^\d/])", "", path)


def _bare(route: str) -> str:
    return re.sub(r"(/index)?\.(md|html)$", "", route).strip("/")
