"""The YAML in an editor: writing it, reading it, and naming the line of what is wrong in it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import yaml

from domain.common.errors import Invalid
from infrastructure.files.yaml_files import read_yaml
from interface.wording.language import _


class _Writer(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        """Quotes a string that would otherwise be read back as a number, or with its line breaks changed."""
        risky = re.search(r"[\x85\u2028\u2029]|\A-?\d+\.\d+[eE]\d+\Z", data)
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if risky else "|" if "\n" in data else None)

    def ignore_aliases(self, data: object) -> bool:
        return True


_Writer.add_representer(str, _Writer.represent_str)


def yaml_of(document: object) -> str:
    return yaml.dump(document, Dumper=_Writer, sort_keys=False, allow_unicode=True, width=10**6)


@contextmanager
def reading_yaml(text: str, field: str, other_fields: Collection[str] = ()) -> Iterator[object]:
    """Gives the text's document. What is then found invalid is shown at `field`, with its line."""
    try:
        document = read_yaml(text.encode())
    except Invalid as invalid:
        raise Invalid(field, invalid.detail) from None
    try:
        yield document
    except Invalid as invalid:
        if invalid.field in other_fields:
            raise
        line = _line_of(invalid.field, text)
        raise Invalid(
            field, _("Line {line}, {problem}", line=line, problem=invalid.detail) if line else invalid.detail
        ) from None


def _line_of(place: str, text: str) -> int | None:
    """Returns the line of a path such as `checks[0].amount`, or of its nearest parent that is in the text."""
    node, line = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)), None
    for step in re.findall(r"[^.\[\]]+", place):
        children = {}
        if isinstance(node, yaml.MappingNode):
            children = {key.value: (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {str(index): (item, item) for index, item in enumerate(node.value)}
        if step not in children:
            break
        start, node = children[step]
        line = start.start_mark.line + 1
    return line
