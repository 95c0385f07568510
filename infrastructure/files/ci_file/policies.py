"""Policy files, and a CI file's `policies`: the project's by key, and the user's own from files."""

import re
from pathlib import Path

from domain.cases.policy import MAX_POLICIES, parse_policy
from domain.common.errors import Invalid
from infrastructure.files.check_code import with_check_code
from infrastructure.files.sources import Written, files_matching, load, within

_KEY = re.compile(r"[a-z][a-z0-9_]*")


def read_policy_file(path: Path) -> Written:
    """The policy as a document, which is known to parse. Raises only `Invalid`, naming the file and the place in it."""
    with within(path):
        content, source = load(path)
    document = Written(content if isinstance(content, dict) else {}, source, "")
    with document.placing():
        document.update(with_check_code(document, path.parent))
        parse_policy(document if isinstance(content, dict) else content)
    return document


def read_policies(written: object, source: Path) -> tuple[tuple[str, ...], tuple[Written, ...]]:
    """The keys, and the documents from files. Only the project knows if a key exists."""
    listed = isinstance(written, list)
    keys: dict[str, None] = {}
    files: dict[Path, Path] = {}
    with within(source):
        for index, entry in enumerate(written if isinstance(written, list) else [written]):
            place = f"policies[{index}]" if listed else "policies"
            if not isinstance(entry, str):
                raise Invalid(place, "must be the path of a policy file, or the key of one of the project's policies.")
            if _KEY.fullmatch(entry):
                keys[entry] = None
            else:
                files |= {file.resolve(): file for file in files_matching(entry, source.parent, place)}
        if len(keys) + len(files) > MAX_POLICIES:
            raise Invalid("policies", f"A run can have at most {MAX_POLICIES} policies.")
    documents = tuple(map(read_policy_file, files.values()))
    taken = set(keys)
    for document in documents:
        with document.placing():
            if document["key"] in taken:
                raise Invalid("key", f"Another of the run's policies has the key '{document['key']}'.")
        taken.add(document["key"])
    return tuple(keys), documents
