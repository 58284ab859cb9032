"""What `doctor` learns of one installed hook."""

from typing import NamedTuple


class Health(NamedTuple):
    hook: str  # a harness's name, or "git"
    is_live: bool
    detail: str  # where it is installed; or why it is not live, and what to do
