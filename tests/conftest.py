import io

import pytest
from hypothesis import HealthCheck, settings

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
