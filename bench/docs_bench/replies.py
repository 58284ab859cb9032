"""Finds the JSON in a model's reply."""

import json
import re
from collections.abc import Iterator
from typing import Any


def json_objects(text: str, with_key: str) -> Iterator[dict[str, Any]]:
    """The outermost objects that have the key, in order, whatever prose, fences or braces surround them."""
    decoder = json.JSONDecoder(strict=False)
    taken_to = 0
    for opening in re.finditer(r'\{\s*"', text):
        if opening.start() < taken_to:
            continue
        try:
            found, end = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            continue
        if with_key in found:
            taken_to = end
            yield found
