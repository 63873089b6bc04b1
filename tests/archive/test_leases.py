import uuid

import pytest
from django.conf import settings
from django.utils import timezone

from newsgroups.archive import leases
from newsgroups.archive.models import Lease

pytestmark = pytest.mark.django_db


def test_only_a_holder_known_to_be_dead_loses_its_lease_early():
    dead, elsewhere = uuid.uuid4().hex, uuid.uuid4().hex
    for holder in (dead, elsewhere):
        Lease.objects.create(name=holder, holder=holder, until=timezone.now() + leases.TERM)
    with leases.try_lease("alive"):
        (settings.HOME / leases.HOLDERS / dead).touch()
        leases.release_abandoned()
        assert set(leases.live_leases().values_list("name", flat=True)) == {"alive", elsewhere}
    assert not any((settings.HOME / leases.HOLDERS).iterdir())
