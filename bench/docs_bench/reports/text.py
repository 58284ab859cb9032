"""The layout for a terminal."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from docs_bench.reports.blocks import Block, Lead, Lines, one_line


def lay_out(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(_lines(block)) for block in blocks)


def _lines(block: Block) -> list[str]:
    if isinstance(block, Lead):
        return [one_line(block.text)]
    body = list(map(one_line, block.lines)) if isinstance(block, Lines) else columns([block.header, *block.rows])
    return [one_line(block.title), *(f"  {line}" for line in body)] if block.title else body


def columns(cells: Iterable[Sequence[str]]) -> list[str]:
    rows = [list(map(one_line, row)) for row in cells]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]
