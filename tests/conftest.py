import io
import signal
from pathlib import Path

import pytest
from helpers import ROOT, call
from hypothesis import HealthCheck, settings

import minesweeper as ms
from minesweeper.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run a command on typed lines; return its status, output and errors."""

    def run(command, *typed, width=80):
        monkeypatch.setenv("COLUMNS", str(width))
        typed = "".join(f"{line}\n" for line in typed).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        try:
            status = main(command.split() if isinstance(command, str) else list(map(str, command)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def alarm(request):
    """Run a handler, by default that of Ctrl-C, from inside the next long call.

    Signals keep coming. Only a call that looks for them handles two at the same instruction.
    """
    previous, last = signal.getsignal(signal.SIGALRM), None
    callers = (request.path.name, "_simulation.py", "_episodes.py")

    def start(handler=signal.default_int_handler):
        def on_signal(number, frame):
            nonlocal last
            here = (frame.f_code, frame.f_lasti)
            if here == last and frame.f_code.co_filename.endswith(callers):
                signal.setitimer(signal.ITIMER_REAL, 0)
                handler(number, frame)
            last = here

        signal.signal(signal.SIGALRM, on_signal)
        signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)

    yield start
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, previous)


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    module = pytest.importorskip("pygame")
    yield module
    module.quit()


@pytest.fixture(scope="session")
def build_c(tmp_path_factory):
    """Return a function that builds a program. The engine is compiled once, with sanitizers."""
    folder = tmp_path_factory.mktemp("c")
    cc = ["cc", "-std=c11", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    renames = [f"-D{name}=failing_{name}" for name in ("malloc", "calloc", "realloc", "free")]
    call(*cc, *renames, "-r", "-nostdlib", *ms.get_sources(), "-o", folder / "engine.o")
    engine = [f"-I{ms.get_include()}", folder / "engine.o", ROOT / "tests/embedding/allocator.c"]

    def build(*sources):
        program = folder / Path(sources[0]).stem
        call(*cc, "-Wall", "-Wextra", "-Wpedantic", "-Werror", *sources, *engine, "-o", program)
        return program

    return build
