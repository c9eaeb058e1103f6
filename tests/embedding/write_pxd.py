"""Translates minesweeper.h for Cython. Run it after a change to the header, to write capi.pxd."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = ROOT / "csrc/include/minesweeper.h"
PXD = ROOT / "src/minesweeper/capi.pxd"
OPENING = """\
# The engine for Cython: `from minesweeper cimport capi`. minesweeper.h documents each name, and
# tests/embedding/write_pxd.py writes this file from it.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t


cdef extern from "minesweeper.h" nogil:
    ctypedef bint ms_bool "bool"
"""


def block(heading, lines):
    return "\n".join(["", heading, *(f"    {line}" for line in lines), ""])


def fields(declaration):
    """Cython wants a line for each pointer, and wants to know that a callback cannot raise."""
    if "(*" in declaration:
        return [f"{declaration} noexcept nogil"]
    kind, *names = re.split(r",? (?=\*)", declaration)
    return [f"{kind} {name}" for name in names] or [declaration]


def translated(declaration):
    if found := re.fullmatch(r"(typedef )?enum \{(.*)\} ?(\w*)", declaration):
        names = [constant.split()[0] for constant in found[2].split(",")]
        return block(f"ctypedef enum {found[3]}:" if found[1] else "enum:", names)
    if found := re.fullmatch(r"typedef struct \{ (.*); \} (\w+)", declaration):
        lines = [line for field in found[1].split("; ") for line in fields(field)]
        return block(f"ctypedef struct {found[2]}:", lines)
    if found := re.fullmatch(r"typedef struct (\w+) \1", declaration):
        return block(f"ctypedef struct {found[1]}:", ["pass"])
    if declaration.startswith("typedef"):
        return f"\nc{declaration} noexcept nogil\n"
    function = declaration.removeprefix("MS_API ").replace("(void)", "()")
    function = re.sub(r"(\w+)\[\w+\]", r"*\1", function)
    unbroken = re.sub(r"(?<!,) ", "\0", function)
    indent = " " * (function.index("(") + 1)
    return textwrap.fill(unbroken, 96, subsequent_indent=indent).replace("\0", " ")


def pxd_of(header):
    versions = block("enum:", re.findall(r"#define (MS_VERSION_\w+)", header))
    code = header[header.index('extern "C" {') + len('extern "C" {') : header.rindex("}")]
    code = re.sub(r"(?s:/\*.*?\*/)|(?m:^#.*)", "", code)
    code = re.sub(r"\bbool\b", "ms_bool", " ".join(code.split()))
    declarations = re.findall(r"\w(?:[^;{]|\{[^}]*\})*", code)
    text = re.sub(r"\n{3,}", "\n\n", "\n".join([versions, *map(translated, declarations)]))
    return OPENING + textwrap.indent(text, "    ").rstrip() + "\n"


if __name__ == "__main__":
    PXD.write_text(pxd_of(HEADER.read_text()))
