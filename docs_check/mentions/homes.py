"""Which URLs name a file on this repository's default branch."""

import re
from functools import cached_property

from docs_check.facts.project import Project
from docs_check.mentions.docs import Docs

_USUAL_BRANCHES = ("main", "master", "HEAD", "trunk", "develop")
_MIRROR = (
    r"https?://(?:raw\.(?:githubusercontent|github|githack)\.com/([^/]+/[^/]+)/(?:refs/heads/)?"
    r"|cdn\.jsdelivr\.net/gh/([^/]+/[^/@]+)@)"
)
_FORGE = r"https?://(?:www\.)?([^#?]+?)/(?:-/)?(?:blob|tree|raw|blame|edit|src)/(?:refs/heads/|branch/)?"
_FRONT_PAGE = r"https?://(?:www\.)?([^#?]+?)/?(?=(?:\?tab=readme-ov-file)?#)"
_DECLARED = (
    r"""(?im)^[ \t"']*(?:repository|source(?:[ _]code)?|homepage|module)\b["']?[\s=:]*(?:\{[^}]*?"url":\s*)?["']?"""
    r"(?:git\+)?(?:\w+://)?(?:git@|github:)?((?:[\w.-]+\.\w+[:/])?[\w.-]+/[\w.-]+)"
)


class Homes:
    def __init__(self, docs: Docs, project: Project) -> None:
        self._docs = docs
        self._project = project

    def prefix_of(self, url: str) -> int:
        """How much of the URL names the default branch; 0 if it does not. A tag or commit is no claim on today."""
        if mirror := re.match(_MIRROR, url):
            return self._past_branch(url, mirror.end()) if self._is_home(f"github.com/{mirror[1] or mirror[2]}") else 0
        if (forge := re.match(_FORGE, url)) and self._is_home(forge[1]):
            return self._past_branch(url, forge.end())
        front = re.match(_FRONT_PAGE, url)
        return front.end() if front and 2 <= front[1].count("/") <= 3 and self._is_home(front[1]) else 0

    def _is_home(self, home: str) -> bool:
        return home.lower() in self._project.homes or home.lower() in self._declared

    def _past_branch(self, url: str, start: int) -> int:
        rest = re.split("[#?]", url[start:])[0] + "/"
        first = rest.partition("/")[0]
        branches = [first] if first in _USUAL_BRANCHES else self._default_branches
        return next((start + len(branch) for branch in branches if rest.startswith(f"{branch}/")), 0)

    @cached_property
    def _default_branches(self) -> list[str]:
        return self._docs.snapshot.git.default_branches()

    @cached_property
    def _declared(self) -> set[str]:
        """The root's manifests name the repository where the remote is a fork, or there is none."""
        manifests = (self._docs.text(path) for path in self._project.manifests if "/" not in path)
        names = (name.lower().replace(":", "/") for text in manifests for name in re.findall(_DECLARED, text))
        return {("github.com/" * (name.count("/") == 1) + name).removesuffix(".git") for name in names}
