"""The layout for a pull request."""

import re
from collections.abc import Iterable

from docs_bench.reports.blocks import Block, Lead, Lines, one_line

# An escape does not stop GitHub from linking a mention, an issue or an address, or from drawing an emoji. Code does.
_LINKED = re.compile(r"((?<![^\s(])[^\s`|\\]*?(?:[@#]\w|://|www\.|:\w+:)[^\s`|\\]*|[@#][\w/-]+)")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|^[-+]|(?<=^\d)[.)](?= )")


def lay_out(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, Lead):
        return f"**{_escape(block.text)}**"
    if isinstance(block, Lines):
        body = [f"- {_escape(line)}" for line in block.lines]
    else:
        body = [f"| {' | '.join(map(_escape, row))} |" for row in (block.header, *block.rows)]
        body.insert(1, "|" + "---|" * len(block.header))
    return "\n".join([f"#### {_escape(block.title)}", "", *body] if block.title else body)


def _escape(text: str) -> str:
    parts = _LINKED.split(one_line(text))
    parts[::2] = [_MARKUP.sub(r"\\\g<0>", part) for part in parts[::2]]
    parts[1::2] = [f"`{part}`" for part in parts[1::2]]
    return "".join(parts)
