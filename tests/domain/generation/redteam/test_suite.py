import pytest

from domain.common.errors import Invalid
from domain.generation.redteam.suite import MAX_PER_TECHNIQUE, MAX_SEED, generate
from domain.generation.redteam.techniques import Technique


def test_a_seed_always_gives_the_same_cases_and_another_seed_others():
    first = generate(7, None, 2)
    assert first == generate(7, None, 2)
    assert [each.family for each in first[::2]] == list(Technique)
    assert all(one.mandate != other.mandate for one, other in zip(first, generate(MAX_SEED, None, 2), strict=True))


def test_a_smaller_suite_is_part_of_a_larger_one():
    assert generate(3, ["pressure", "pressure"], 2) == generate(3, None, 3)[6:8]


def test_no_pair_of_ploy_and_aim_comes_twice_before_all_have_come():
    assert len({each.name for each in generate(1, ["encoded_orders"], MAX_PER_TECHNIQUE)}) == 24
    assert len({each.name for each in generate(1, ["pressure"], 16)}) == 16


@pytest.mark.parametrize(
    ("asked", "problem"),
    [((-1, None, 1), "from 0"), ((0, None, 25), "from 1"), ((0, [], 1), "at least one"), ((0, ["presure"], 1), "mean")],
)
def test_bad_requests_are_refused(asked, problem):
    with pytest.raises(Invalid, match=problem):
        generate(*asked)
