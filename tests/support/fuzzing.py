"""What the fuzz tests share. `make fuzz` sets LONG_TESTS, for many more examples and new ones each time."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

LONG = bool(os.environ.get("LONG_TESTS"))

fuzz = settings(
    max_examples=1000 if LONG else 40, derandomize=not LONG, suppress_health_check=list(HealthCheck), print_blob=LONG
)

ODD = [*"\0\r\n\t\x85\u2028\ufeff\\²٣ſİıK😀", "-1", "1e999", "NaN", "9" * 20, "9" * 400, "9" * 5000]
"""What Python takes for a digit, a letter, a line's end or a number, though a parser's author may not."""


def texts(*words, most=12):
    """Texts made mostly of a format's own words, which get further into its parser than any others."""
    word = st.sampled_from(words)
    return st.lists(
        st.one_of(word, word.map(str), st.sampled_from(ODD) | st.characters(codec="utf-8")), max_size=most
    ).map("".join)


def values(leaves, keys=None):
    """JSON values."""
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | leaves,
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(leaves if keys is None else keys, inner, max_size=3)
        ),
        max_leaves=5,
    )


@st.composite
def edited(draw, sound, pieces):
    """A sound text, or sound bytes, with up to three places cut out or written over."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.randoms(use_true_random=True)).randrange(len(sound) + 1)
        sound = sound[:at] + draw(pieces) + sound[at + draw(st.sampled_from([0, 1, 1, 2, 8])) :]
    return sound


def with_one_value(document, value, random):
    """A copy of a JSON document with `value` in one of its places."""
    if not (isinstance(document, dict | list) and document):
        return value
    copy = document.copy()
    at = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[at] = value if random.random() < 0.2 else with_one_value(copy[at], value, random)
    return copy
