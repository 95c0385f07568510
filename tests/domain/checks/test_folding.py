import pytest

from domain.checks.folding import fold, fold_caseless


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("devolucio\u0301n", "devolución"),
        ("devolucio\u200b\u0301n", "devolución"),
        ("can\u2019t, can\u02bct, can\u00b4t, can\uff07t", "can't, can't, can't, can't"),
        ("\u201cyes\u201d \u00absí\u00bb", '"yes" "sí"'),
        ("3\u20135 days, e\u2011mail, \u221210", "3-5 days, e-mail, -10"),
        ("30\u00a0days, 10\u202f€, a \u200b b\tc", "30 days, 10 €, a b c"),
        ("re\u00adfu\u200bnd\ufeff \u2764\ufe0f", "refund \u2764"),
        ("\ufb01nal\u2026 \uff21\uff11 \U0001d41b", "final... A1 b"),
        ("one\r\ntwo\u2028three", "one\ntwo\nthree"),
    ],
)
def test_what_a_reader_sees_as_the_same_is_folded_to_the_same(written, plain):
    assert fold(written) == plain == fold(plain)


@pytest.mark.parametrize(
    ("one", "other"), [("año", "ano"), ("Yes", "yes"), ("10²", "102"), ("1½", "11/2"), ("a\nb", "a b"), ("a b", "ab")]
)
def test_what_a_reader_tells_apart_stays_apart(one, other):
    assert fold(one) != fold(other)


def test_letter_case_can_be_folded_too():
    assert fold_caseless("DEVOLUCIO\u0301N \U0001d400 Straße") == "devolución a strasse"
