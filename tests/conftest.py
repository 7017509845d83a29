import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from cardforge.cli.app import app

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["CARDFORGE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def cardforge(tmp_path, monkeypatch):
    """Run a command in an empty folder; the result has exit_code, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    return lambda *words, input=None: CliRunner().invoke(
        app, [str(word) for word in words], input=input, catch_exceptions=False
    )


@pytest.fixture
def checkout():
    return Path(__file__).resolve().parent.parent
