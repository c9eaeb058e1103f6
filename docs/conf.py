"""Sphinx's settings for the manual. The reference is read from the installed package."""

import minesweeper

project = "minesweeper-engine"
release = minesweeper.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["pypi.md"]
myst_heading_anchors = 3

default_role = "code"  # docstrings put code in single backticks, as Markdown does
autodoc_member_order = "groupwise"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
add_module_names = False

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
html_copy_source = False
