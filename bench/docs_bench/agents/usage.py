"""Adds up tokens, and prices them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from docs_bench.records import Usage


class Tokens(NamedTuple):
    """Input includes cache reads and writes, and output includes reasoning."""

    model: str | None
    input: int
    output: int
    cache_read: int | None = None
    cache_write: int | None = None
    cache_write_1h: int | None = None
    reasoning: int | None = None


def total_usage(harness: str, model: str | None, parts: list[Tokens], raw: dict[str, Any]) -> Usage:
    # No request is free of tokens: zeros come from a program or a server that did not count.
    if not any(part.input or part.output for part in parts):
        return Usage(harness=harness, model=model, raw_usage=raw)
    return Usage(
        harness=harness,
        model=model,
        source="cli_json",
        exact=True,
        input_tokens=sum(part.input for part in parts),
        output_tokens=sum(part.output for part in parts),
        total_tokens=sum(part.input + part.output for part in parts),
        cached_input_tokens=known_sum(part.cache_read for part in parts),
        cache_write_input_tokens=known_sum(part.cache_write for part in parts),
        cache_write_1h_input_tokens=known_sum(part.cache_write_1h for part in parts),
        reasoning_output_tokens=known_sum(part.reasoning for part in parts),
        raw_usage=raw,
    )


def estimate_cost(model: str | None, parts: list[Tokens]) -> float | None:
    """At list prices. None unless every model that was used has one."""
    prices = [_price(part.model or model, part) for part in parts if part.input or part.output]
    return None if None in prices else sum(filter(None, prices)) or None


def known_sum(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None


def _price(model: str | None, tokens: Tokens) -> float | None:
    if model is None:
        return None
    import genai_prices

    usage = genai_prices.Usage(
        input_tokens=tokens.input,
        output_tokens=tokens.output,
        cache_read_tokens=tokens.cache_read or 0,
        cache_write_tokens=tokens.cache_write or 0,
    )
    provider, _, name = model.rpartition("/")
    try:
        return float(genai_prices.calc_price(usage, name, provider_id=provider or None).total_price)
    except (LookupError, ValueError):  # no such model, or counts that contradict each other
        return None
