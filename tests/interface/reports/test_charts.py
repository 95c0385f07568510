from base64 import b64decode
from xml.etree.ElementTree import fromstring

import pytest

from interface.reports.charts import interval_bar, stacked_bar


def spans(uri):
    return [(float(shape.get("x")), float(shape.get("width"))) for shape in fromstring(b64decode(uri.split(",")[1]))]


def test_a_bars_parts_are_to_scale():
    assert spans(stacked_bar([("pass", 3), ("inconclusive", 0), ("fail", 1)], 8, 80)) == [(0, 30), (30, 10)]


def test_one_failure_among_thousands_shows():
    _, (left, width) = spans(stacked_bar([("pass", 9999), ("fail", 1)], 10_000, 280))
    assert width > 1
    assert left + width == pytest.approx(280, abs=0.02)


def test_an_interval_is_a_band_around_its_value():
    assert spans(interval_bar(0.5, 0.25, 0.75, 100)) == [(0, 100), (25, 50), (49, 2)]
