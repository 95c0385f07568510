import pytest

from domain.common.errors import Invalid


def test_a_table_has_columns_for_checks_on_calls(read):
    table = 'input,called,not-called,order,confirmed\nHi,"a, b",c_*,a | b,b = (?i)yes|x=1\n'
    assert read("cases.csv", table)[0]["design"]["turns"][0]["checks"] == [
        {"type": "called", "tool": "a"},
        {"type": "called", "tool": "b"},
        {"type": "not-called", "tool": "c_*"},
        {"type": "order", "tools": ["a", "b"]},
        {"type": "confirmed", "tool": "b", "value": "(?i)yes|x=1"},
    ]


@pytest.mark.parametrize(
    ("column", "cell"), [("not-called", "yes"), ("not-called", "|"), ("order", "1042"), ("confirmed", "cancel")]
)
def test_a_cell_that_would_check_nothing_is_refused(read, column, cell):
    with pytest.raises(Invalid, match=column):
        read("cases.csv", f"input,{column}\nHi,{cell}\n")
