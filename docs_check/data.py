"""Finds hooks/, templates/ and skills/: inside the package when installed, beside it in a checkout."""

import os


def data_folder(name: str) -> str:
    package = os.path.dirname(os.path.abspath(__file__))
    installed = os.path.join(package, "_data", name)
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(package), name)
