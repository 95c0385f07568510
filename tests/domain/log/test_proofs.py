from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.log.merkle import Frontier, split_hashes
from domain.log.proofs import consistency_proof, inclusion_proof, proof_text, proves_inclusion
from tests.domain.log.trees import (
    Grown,
    accepts_consistency,
    accepts_inclusion,
    naive_consistency,
    naive_inclusion,
    naive_root,
)

LEAVES = [f"event {number}".encode() for number in range(600)]
TREE = Grown(LEAVES)
SMALL_PLACES = [(index, size) for size in range(1, 34) for index in range(size)]
some_leaves = st.lists(st.binary(max_size=70), max_size=70)


def places(largest=600):
    """An index, and the size of a tree that has it."""
    return st.integers(1, largest).flatmap(lambda size: st.tuples(st.integers(0, size - 1), st.just(size)))


def alterations(proof):
    yield [*proof, bytes(32)]
    for at, each in enumerate(proof):
        yield [*proof[:at], bytes([each[0] ^ 1]) + each[1:], *proof[at + 1 :]]
        yield [*proof[:at], *proof[at + 1 :]]
        yield [*proof[:at], each, *proof[at:]]
        if at:
            yield [*proof[: at - 1], each, proof[at - 1], *proof[at + 1 :]]


def check_proofs(index, size):
    inclusion, consistency = inclusion_proof(index, size, TREE.read), consistency_proof(index + 1, size, TREE.read)
    assert inclusion == naive_inclusion(index, LEAVES[:size])
    assert consistency == naive_consistency(index + 1, LEAVES[:size])
    assert proves_inclusion(LEAVES[index], index, size, inclusion, TREE.roots[size])
    assert accepts_inclusion(LEAVES[index], index, size, inclusion, TREE.roots[size])
    assert accepts_consistency(index + 1, size, consistency, TREE.roots[index + 1], TREE.roots[size])


@given(some_leaves)
def test_a_tree_grown_leaf_by_leaf_has_the_root_of_the_definition(leaves):
    assert Grown(leaves).roots == [naive_root(leaves[:size]) for size in range(len(leaves) + 1)]


@given(some_leaves)
def test_a_stored_frontier_is_enough_to_go_on_and_has_one_hash_for_each_bit_of_the_size(leaves):
    frontier = Frontier()
    for leaf in leaves:
        frontier = Frontier(frontier.size, split_hashes(b"".join(frontier.subtrees)))
        frontier.append(leaf)
    assert (frontier.root, len(frontier.subtrees)) == (naive_root(leaves), len(leaves).bit_count())


def test_every_proof_of_a_small_tree_is_that_of_the_definition_and_is_accepted():
    for index, size in SMALL_PLACES:
        check_proofs(index, size)


@given(places())
def test_proofs_of_larger_trees_are_those_of_the_definition_and_are_accepted(place):
    check_proofs(*place)


def test_the_empty_log_needs_no_proof_of_consistency():
    assert consistency_proof(0, 5, TREE.read) == []


@given(places())
def test_an_altered_inclusion_proof_fails(place):
    index, size = place
    for proof in alterations(inclusion_proof(index, size, TREE.read)):
        assert not proves_inclusion(LEAVES[index], index, size, proof, TREE.roots[size])
        assert not accepts_inclusion(LEAVES[index], index, size, proof, TREE.roots[size])


@given(places())
def test_an_inclusion_proof_holds_for_one_leaf_at_one_index_under_one_root(place):
    index, size = place
    leaf, proof, root = LEAVES[index], inclusion_proof(index, size, TREE.read), TREE.roots[size]
    assert not proves_inclusion(leaf + b" ", index, size, proof, root)
    assert not proves_inclusion(leaf, index, size, proof, TREE.roots[size - 1])
    for other in {-1, 0, index - 1, index + 1, index ^ 2, size - 1, size, index + size} - {index}:
        assert not proves_inclusion(leaf, other, size, proof, root)


def test_an_inner_node_cannot_pass_for_a_leaf():
    children = naive_root(LEAVES[:1]) + naive_root(LEAVES[1:2])
    assert not proves_inclusion(children, 0, 2, [naive_root(LEAVES[2:4])], TREE.roots[4])


@given(places())
def test_an_altered_consistency_proof_fails(place):
    old_size, size = place[0] + 1, place[1]
    for proof in alterations(consistency_proof(old_size, size, TREE.read)):
        assert not accepts_consistency(old_size, size, proof, TREE.roots[old_size], TREE.roots[size])


@given(places(100), st.data())
def test_a_rewritten_log_cannot_prove_that_it_continues_the_old_one(place, data):
    old_size, size = place[0] + 1, place[1]
    leaves = LEAVES[:size]
    leaves[data.draw(st.integers(0, old_size - 1))] = b"rewritten"
    forged = Grown(leaves)
    proof = consistency_proof(old_size, size, forged.read)
    assert not accepts_consistency(old_size, size, proof, TREE.roots[old_size], forged.roots[size])


@pytest.mark.parametrize("prove", [inclusion_proof, consistency_proof])
@given(place=places(2**40))
def test_a_proof_asks_the_store_once_for_a_logarithmic_number_of_stored_subtrees(prove, place):
    reads, size = [], place[1]

    def read(subtrees):
        reads.append(subtrees)
        return dict.fromkeys(subtrees, bytes(32))

    prove(*place, read)
    assert len(reads) <= 1
    for subtrees in reads:
        assert len(subtrees) <= 2 * size.bit_length()
        assert all(0 < position <= size and position % 2**level == 0 for position, level in subtrees)


def test_a_proof_is_written_as_a_tlog_proof():
    first, second = bytes(32), b"\xff" * 32
    assert proof_text(2, [first, second], "checkpoint\n") == (
        f"c2sp.org/tlog-proof@v1\nindex 2\n{b64encode(first).decode()}\n{b64encode(second).decode()}\n\ncheckpoint\n"
    )
    assert proof_text(0, [], "checkpoint\n") == "c2sp.org/tlog-proof@v1\nindex 0\n\ncheckpoint\n"
