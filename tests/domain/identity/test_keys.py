from datetime import UTC, date, datetime

import pytest

from domain.common.actors import Actor, acting
from domain.common.errors import Invalid
from domain.identity.keys import ApiKey, Scope

NOW = datetime(2027, 8, 31, 15, 30, tzinfo=UTC)


def expiry(day):
    with acting(Actor("operator"), NOW):
        return ApiKey.issue("project", "tgo_live_" + "a" * 40, Scope.READ, day, None, None).expires_at


def test_a_key_lasts_six_months_by_default():
    assert expiry(None) == datetime(2028, 2, 29, 15, 30, tzinfo=UTC)


def test_a_key_may_last_from_one_whole_day_to_twelve_months():
    assert (expiry(date(2027, 9, 1)) - NOW).total_seconds() == 86_400
    assert expiry(date(2028, 8, 31)) == NOW.replace(year=2028)


@pytest.mark.parametrize("day", [date(2027, 8, 31), date(2020, 1, 1), date(2028, 9, 1)])
def test_no_key_lasts_less_or_longer(day):
    with pytest.raises(Invalid, match="from 2027-09-01 to 2028-08-31"):
        expiry(day)
