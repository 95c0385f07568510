"""Our tree, grown as the store grows it, and RFC 6962 and RFC 9162 written out plainly to hold it against."""

from hashlib import sha256

from domain.log.merkle import Frontier
from domain.log.proofs import Subtree


class Grown:
    """Keeps what each append completes, and the root at each size."""

    def __init__(self, leaves):
        frontier = Frontier()
        self.stored, self.roots = {}, [frontier.root]
        for position, leaf in enumerate(leaves, 1):
            self.stored |= {Subtree(position, level): root for level, root in enumerate(frontier.append(leaf))}
            self.roots.append(frontier.root)

    def read(self, subtrees):
        return {each: self.stored[each] for each in subtrees}


def _parent(left, right):
    return sha256(b"\x01" + left + right).digest()


def _halves(leaves):
    split = 1
    while split * 2 < len(leaves):
        split *= 2
    return leaves[:split], leaves[split:]


def naive_root(leaves):
    if len(leaves) < 2:
        return sha256(b"\x00" + leaves[0] if leaves else b"").digest()
    return _parent(*map(naive_root, _halves(leaves)))


def naive_inclusion(index, leaves):
    if len(leaves) == 1:
        return []
    left, right = _halves(leaves)
    if index < len(left):
        return [*naive_inclusion(index, left), naive_root(right)]
    return [*naive_inclusion(index - len(left), right), naive_root(left)]


def naive_consistency(old_size, leaves, is_old_root=True):
    if old_size == len(leaves):
        return [] if is_old_root else [naive_root(leaves)]
    left, right = _halves(leaves)
    if old_size <= len(left):
        return [*naive_consistency(old_size, left, is_old_root), naive_root(right)]
    return [*naive_consistency(old_size - len(left), right, False), naive_root(left)]


def _climb(node, last, start, path):
    """RFC 9162's walk by bits: the roots of the tree that ends at `start` and of the whole, if the path fits."""
    old = new = start
    for sibling in path:
        if last == 0:
            return None, None
        if node % 2 or node == last:
            old, new = _parent(sibling, old), _parent(sibling, new)
            while node and node % 2 == 0:
                node, last = node // 2, last // 2
        else:
            new = _parent(new, sibling)
        node, last = node // 2, last // 2
    return (old, new) if last == 0 else (None, None)


def accepts_inclusion(leaf, index, size, proof, root):
    return 0 <= index < size and _climb(index, size - 1, naive_root([leaf]), proof)[1] == root


def accepts_consistency(old_size, size, proof, old_root, root):
    if old_size == size:
        return not proof and old_root == root
    path = [old_root, *proof] if old_size.bit_count() == 1 else proof
    node, last = old_size - 1, size - 1
    while node % 2:
        node, last = node // 2, last // 2
    return bool(path) and _climb(node, last, path[0], path[1:]) == (old_root, root)
