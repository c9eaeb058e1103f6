"""Compile the engine and game.c into game.wasm. Needs `pip install ziglang`.

The module goes beside this file, or into the folder that you name.
"""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENGINE = HERE.parents[1] / "csrc"  # change this when you copy the example

folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE
compiler = [sys.executable, "-m", "ziglang", "cc", "--target=wasm32-wasi", "-mexec-model=reactor"]
options = ["-std=c11", "-Os", "-s", "-rdynamic", "-fvisibility=hidden", f"-I{ENGINE / 'include'}"]
sources = [*sorted(ENGINE.glob("*/*.c")), HERE / "game.c"]
sys.exit(subprocess.call([*compiler, *options, *sources, "-o", folder / "game.wasm"]))
