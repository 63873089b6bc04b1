import pytest

from tests.faults.both_modes import Faults

pytestmark = pytest.mark.standalone


@pytest.fixture
def site(one_machine):
    return one_machine


class TestFaults(Faults):
    analyser = "web"
