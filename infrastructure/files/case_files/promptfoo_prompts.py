"""promptfoo's `prompts`: written in place or in files, of which a text file may hold several."""

import re
from collections.abc import Iterator
from glob import glob
from pathlib import Path

from domain.common.errors import Invalid
from infrastructure.files.case_files.files import read_text, require_folder
from infrastructure.files.case_files.promptfoo_variables import require_plain
from infrastructure.files.case_files.rows import quoted

MAX_PROMPTS = 100
MAX_LABEL = 80

_FILE = re.compile(r"file://(.*)|([^\s{]+\.(?:txt|md|j2|jsonl?|ya?ml|[cm]?js|ts|py|csv)(?::\w+)?)")
_DIVIDER = re.compile(r"^[ \t]*---[ \t]*$", re.MULTILINE)
_NOT_A_MESSAGE = re.compile(r'\s*(?:\[\s*\{\s*"(?:role|content)"|- role:|exec:|\w+://)')


def read_prompts(prompts: object, folder: Path | None) -> dict[str, str]:
    """Each prompt by its label, which is its own, or its file's name, or its number."""
    found: dict[str, str] = {}
    for entry in prompts if isinstance(prompts, list) else [prompts]:
        for given, prompt in _prompts(entry, folder):
            label = (given or f"prompt {len(found) + 1}")[-MAX_LABEL:]
            if label in found:
                raise Invalid("prompts", f"Two prompts are called {quoted(label)}. Give each its own `label`.")
            if len(found) == MAX_PROMPTS:
                raise Invalid("prompts", f"There can be at most {MAX_PROMPTS} prompts.")
            found[label] = _checked(prompt)
    if not found:
        raise Invalid("prompts", "There is no prompt.")
    return found


def _prompts(entry: object, folder: Path | None) -> Iterator[tuple[str, str]]:
    label = ""
    if isinstance(entry, dict) and entry.keys() <= {"id", "label", "raw"}:
        label = str(entry.get("label") or (entry.get("raw") and entry.get("id")) or "").strip()
        entry = entry.get("raw") or entry.get("id")
    if not isinstance(entry, str):
        raise Invalid("prompts", "A prompt is a text, or an object with only `id`, `label` and `raw`.")
    if not (named := _FILE.fullmatch(entry)):
        yield label, entry
        return
    name, root = named[1] or named[2] or "", require_folder(folder)
    is_pattern = "*" in name and "\0" not in name
    files = sorted(glob(name, root_dir=root, recursive=True)) if is_pattern else [name]  # noqa: PTH207
    if not files:
        raise Invalid("prompts", f"{quoted(entry)} names no local file.")
    for file in files:
        texts = _texts_in(root / file)
        called = f"{label} {file}".strip() if is_pattern else label or file
        for number, text in enumerate(texts, 1):
            yield (f"{called} {number}" if len(texts) > 1 else called), text


def _texts_in(file: Path) -> list[str]:
    if file.suffix not in (".txt", ".md", ".j2"):
        raise Invalid("prompts", f"The prompt {quoted(file.name)} is not supported: a file is .txt, .md or .j2.")
    try:
        text = read_text(file)
    except Invalid as error:
        raise Invalid("prompts", error.detail) from None
    pieces = _DIVIDER.split(text) if file.suffix == ".txt" else [text]
    return [piece.strip() for piece in pieces if piece.strip()] or [""]


def _checked(prompt: str) -> str:
    if not prompt.strip() or _NOT_A_MESSAGE.match(prompt):
        raise Invalid("prompts", "The prompt must be the text of one message: not empty, a chat, a command or a URL.")
    try:
        require_plain(prompt)
    except ValueError as error:
        raise Invalid("prompts", str(error)) from None
    return prompt
