"""Sphinx's settings for the manual. The reference is read from the installed package."""

import inspect
from enum import Enum
from typing import Any

import numpy as np
from sphinx.application import Sphinx

import minesweeper

project = "minesweeper-engine"
release = minesweeper.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["pypi.md"]
myst_heading_anchors = 3

default_role = "code"  # docstrings put code in single backticks, as Markdown does
smartquotes = False  # docstrings quote strings, such as "safe", that readers will copy
autodoc_member_order = "groupwise"
autodoc_typehints = "none"
autodoc_mock_imports = ["stable_baselines3"]  # it would bring PyTorch
add_module_names = False

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
html_copy_source = False


def plain_signature(
    app: Sphinx, kind: str, name: str, thing: Any, *_: object
) -> tuple[str, None] | None:
    """Ask `inspect` for a signature, since autodoc misses those of the compiled classes."""
    if kind not in ("class", "function", "method"):
        return None
    if kind == "class" and issubclass(thing, Enum):
        return "", None
    if kind == "class" and inspect.isfunction(thing.__init__):
        thing = thing.__init__  # a __new__ that takes anything would hide the arguments
    signature = inspect.signature(thing)
    parameters = [
        parameter.replace(annotation=parameter.empty, default=plain_default(parameter.default))
        for parameter in signature.parameters.values()
        if parameter.name not in ("self", "cls", "type")
    ]
    return str(inspect.Signature(parameters)), None


def plain_default(value: object) -> object:
    """Return a default as a caller could write it, where its repr is not valid Python."""
    if isinstance(value, Enum):
        return value.value
    if value is np.float32:
        return "float32"
    return [] if repr(value) == "<factory>" else value


def setup(app: Sphinx) -> None:
    """Sphinx calls this when it starts."""
    app.connect("autodoc-process-signature", plain_signature)
