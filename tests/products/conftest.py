import pytest

from tests.rig import open_rig


@pytest.fixture
def rig(tmp_path):
    with open_rig(tmp_path / "data") as rig:
        yield rig
