"""The published RFC 6962 vectors of github.com/transparency-dev/merkle (testonly/; Google LLC, Apache-2.0)."""

import pytest

from domain.log.proofs import consistency_proof, inclusion_proof, proves_inclusion
from tests.domain.log.trees import Grown

LEAVES = [
    bytes.fromhex(leaf)
    for leaf in ("", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f")
]
NODES = {  # By the indexes of the leaves under them.
    "0": "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
    "1": "96a296d224f285c67bee93c30f8a309157f0daa35dc5b87e410b78630a09cfc7",
    "4": "bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b",
    "01": "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
    "23": "5f083f0a1a33ca076a95279832580db3e0ef4584bdff1f54c8a360f50de3031e",
    "45": "0ebc5d3437fbe2db158b9f126a1d118e308181031d0a949f8dededebc558ef6a",
    "67": "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0",
    "0123": "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
    "4567": "6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4",
}
TREE = Grown(LEAVES)


def hashes(names):
    return [bytes.fromhex(NODES[name]) for name in names.split()]


@pytest.mark.parametrize(
    ("size", "root"),
    [
        (0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        (1, NODES["0"]),
        (2, NODES["01"]),
        (3, "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77"),
        (4, NODES["0123"]),
        (5, "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4"),
        (6, "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef"),
        (7, "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c"),
        (8, "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328"),
    ],
)
def test_roots_are_the_published_ones(size, root):
    assert TREE.roots[size].hex() == root


@pytest.mark.parametrize(
    ("index", "size", "proof"),
    [(0, 1, ""), (0, 2, "1"), (1, 2, "0"), (2, 3, "01"), (1, 5, "0 23 4"), (0, 8, "1 23 4567"), (5, 8, "4 67 0123")],
)
def test_inclusion_proofs_are_the_published_ones(index, size, proof):
    assert inclusion_proof(index, size, TREE.read) == hashes(proof)
    assert proves_inclusion(LEAVES[index], index, size, hashes(proof), TREE.roots[size])


@pytest.mark.parametrize(
    ("old_size", "size", "proof"), [(1, 1, ""), (1, 8, "1 23 4567"), (2, 5, "23 4"), (6, 8, "45 67 0123")]
)
def test_consistency_proofs_are_the_published_ones(old_size, size, proof):
    assert consistency_proof(old_size, size, TREE.read) == hashes(proof)
