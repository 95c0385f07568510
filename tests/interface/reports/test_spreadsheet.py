import csv
from decimal import Decimal
from io import StringIO
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interface.reports.spreadsheet import csv_lines


def cells(*row):
    text = b"".join(csv_lines(["column"] * len(row), [row])).decode()
    _, read = csv.reader(StringIO(text, newline=""), strict=True)
    return read


@pytest.mark.parametrize("lead", ["", "  ", "\n", "\u00a0", "\u3000", "\u200b", "\ufeff", "\x01"])
@pytest.mark.parametrize("sign", "=+-@\t\r＝＋－＠")
def test_a_formula_is_inert(lead, sign):
    assert cells(f"{lead}{sign}SUM(A1)") == [f"'{lead}{sign}SUM(A1)"]


def test_a_header_is_inert_too():
    assert list(csv_lines(["=A1"], [])) == [b"'=A1\r\n"]


def test_numbers_stay_numbers():
    assert cells(-3, Decimal("-0.50"), "-3", None, True, "a=b") == ["-3", "-0.50", "'-3", "", "true", "a=b"]


def test_records_are_rfc_4180_and_no_other_separator_is_left_bare():
    lines = csv_lines(["a", "b", "c"], [['say "sí"', "x;=1+1", "退款"]])
    assert b"".join(lines).decode() == 'a,b,c\r\n"say ""sí""","x;=1+1",退款\r\n'


def test_rows_are_streamed():
    assert list(islice(csv_lines(["n"], ([n] for n in count())), 3)) == [b"n\r\n", b"0\r\n", b"1\r\n"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text(st.sampled_from('a ,;"\r\n\t=\x00ñ退')), min_size=1, max_size=4))
def test_any_text_is_read_back_with_at_most_an_apostrophe_added(row):
    assert [cell.removeprefix("'") for cell in cells(*row)] == row
