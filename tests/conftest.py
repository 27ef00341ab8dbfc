import os
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.windows"]
os.environ["SWEEPBOT_LANG"] = "en"  # whatever the system's is

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches the user's own."""
    monkeypatch.setenv("SWEEPBOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_works():
    """A background job ignores SIGINT, and so would the programs that tests start and then interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
