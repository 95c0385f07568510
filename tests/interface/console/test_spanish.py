"""Every text of the console has its Spanish."""

import ast
import re
from collections import Counter
from pathlib import Path

from jinja2 import nodes

import interface.console
from interface.console.rendering import templates
from interface.wording.language import spanish

CONSOLE = Path(interface.console.__file__).parent


def texts():
    for path in CONSOLE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_":
                yield path.name, getattr(node.args[0], "value", None)
    for path in CONSOLE.rglob("*.html"):
        for node in templates().parse(path.read_text()).find_all(nodes.Call):
            if getattr(node.node, "name", "") == "_":
                yield f"{path.parent.name}/{path.name}", getattr(node.args[0], "value", None)


def test_nothing_is_left_in_english():
    assert not [(file, text) for file, text in texts() if isinstance(text, str) and text not in spanish()]


def test_a_translation_has_the_placeholders_of_its_original():
    for english, translated in spanish().items():
        assert set(re.findall(r"\{\w*}", english)) == set(re.findall(r"\{\w*}", translated)), english


def test_each_text_is_translated_once():
    lines = (CONSOLE.parent / "wording" / "spanish.po").read_text().splitlines()

    assert not [line for line, count in Counter(lines).items() if line.startswith("msgid ") and count > 1]
