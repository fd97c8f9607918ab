import os

import meander
import numpy as np
import pytest

pytest.register_assert_rewrite("samples")
os.environ["MPLBACKEND"] = "agg"


def pytest_sessionstart():
    if os.environ.get("MEANDER_TEST_BACKEND") != "cuda":
        return
    try:
        meander.analyze(np.ones((2, 2)), backend="cuda")
    except meander.DeviceError as error:
        pytest.exit(f"no GPU: {error}", 1 if os.environ.get("MEANDER_REQUIRE_GPU") else 77)


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "ignore::meander.MeanderWarning")
