"""Where our entry stands in the data of a hook manager's config."""

import sys
from copy import deepcopy
from typing import Any, NamedTuple

# Keys and list positions, from the top of a config.
Place = tuple[str | int, ...]
END = sys.maxsize  # the position after any list's last item


class Addition(NamedTuple):
    """`value` goes at `place`."""

    place: Place
    value: object

    def nested(self, depth: int = 0) -> Any:
        """The value inside the containers that lie below the first `depth` steps."""
        value = self.value
        for step in reversed(self.place[depth:]):
            value = [value] if isinstance(step, int) else {step: value}
        return value


def at(data: Any, place: Place) -> Any:
    """None where there is nothing."""
    for step in place:
        try:
            data = data[step]
        except (LookupError, TypeError):
            return None
    return data


def shorten(data: Any, addition: Addition) -> Addition:
    """The same addition, made to the deepest container that exists."""
    for depth, step in enumerate(addition.place):
        is_list = isinstance(step, int)
        if not isinstance(at(data, addition.place[:depth]), list if is_list else dict):
            name = ".".join(map(str, addition.place[:depth]))
            raise ValueError(f"{f'`{name}`' if name else 'the top level'} is not a {'list' if is_list else 'mapping'}")
        if at(data, addition.place[: depth + 1]) is None:
            return Addition(addition.place[: depth + 1], addition.nested(depth + 1))
    return addition


def with_addition(data: Any, addition: Addition) -> Any:
    data = deepcopy(data)
    put(at(data, addition.place[:-1]), addition)
    return data


def put(container: Any, addition: Addition) -> None:
    if isinstance(addition.place[-1], int):
        container.append(addition.value)
    else:
        container[addition.place[-1]] = addition.value


def without(data: Any, place: Place) -> Any:
    data = deepcopy(data)
    del at(data, place[:-1])[place[-1]]
    return data
