"""English and Spanish. The English text is the key, and `spanish.po` is the catalogue of its translations."""

import logging
from functools import cache
from importlib.resources import files

from flask import request

from domain.common.wording import as_label

logger = logging.getLogger(__name__)

LANGUAGES = {"en": "English", "es": "Español"}
LANGUAGE_COOKIE = "testigo_language"


def language() -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE)
    return chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES) or "en"


def _(text: str, /, **values: object) -> str:
    """Plain text, which a template escapes like any other. `values` fill its {placeholders}."""
    if language() == "es":
        if text not in spanish():
            logger.info("No Spanish for %r.", text)
        text = spanish().get(text, text)
    return text.format(**values) if values else text


def word(value: str) -> str:
    """For one of the product's own enum values, such as `still_failing`."""
    return _(as_label(value))


def figure(text: str) -> str:
    """A figure that is written the English way, with the reader's decimal mark and thousands separator."""
    return text.translate(str.maketrans(",.", ".,")) if language() == "es" else text


@cache
def spanish() -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (files(__package__) / "spanish.po").open("rb") as file:
        return {str(each.id): str(each.string) for each in read_po(file) if each.id and each.string}
