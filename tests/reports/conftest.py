import pytest

from tests.reports.records import records_in


@pytest.fixture
def records(tmp_path):
    with records_in(tmp_path / "data") as made:
        yield made
