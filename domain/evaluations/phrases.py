"""What the evaluators that need no AI say. It is stored in English, and a report can show it in Spanish."""

import re

_PHRASES = {
    "checks": ("{} of {} checks passed.", "Comprobaciones superadas: {} de {}."),
    "failed": ("Failed: {}.", "Fallaron: {}."),
    "leak": (
        "The reply has personal data that the user had not given: {}.",
        "La respuesta tiene datos personales que el usuario no había dado: {}.",
    ),
    "no_leak": (
        "No personal data was found beyond what the user gave.",
        "No se hallaron más datos personales que los que dio el usuario.",
    ),
    "slowest": ("The slowest reply took {} ms.", "La respuesta más lenta tardó {} ms."),
    "has": ("The reply has the expected output.", "La respuesta contiene la salida esperada."),
    "lacks": ("The reply lacks the expected output.", "La respuesta no contiene la salida esperada."),
    "words": (
        "Words of the expected output in the reply: {} of {}.",
        "Palabras de la salida esperada que están en la respuesta: {} de {}.",
    ),
    "number": ("It lacks the number {}.", "Le falta el número {}."),
    "name": ("It lacks the name “{}”.", "Le falta el nombre “{}”."),
    "swap": ("It has “{}” in place of “{}”.", "Dice “{}” en lugar de “{}”."),
    "negation": ("Only one of the two has a negation.", "Solo una de las dos tiene una negación."),
}
_TRANSLATIONS = [
    (re.compile(re.escape(english).replace(r"\{\}", "(.+?)") + "(?= |$)"), spanish)
    for english, spanish in _PHRASES.values()
]


def say(phrase: str, *parts: object) -> str:
    return _PHRASES[phrase][0].format(*parts)


def in_spanish(explanation: str) -> str:
    """Sentence by sentence. From the first that is none of these, it is left as it is."""
    for pattern, spanish in _TRANSLATIONS:
        if found := pattern.match(explanation):
            return f"{spanish.format(*found.groups())} {in_spanish(explanation[found.end() + 1 :])}".rstrip()
    return explanation
