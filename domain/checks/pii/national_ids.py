"""National ids. One whose checksum could hold by chance counts only with its label or its usual punctuation."""

import re
from importlib import import_module

from domain.checks.pii.context import END, START, follows, is_something_else, label


class _Scheme:
    def __init__(self, validator: str | None, labels: str, labelled: str, alone: str | None = None) -> None:
        """`validator` is its module in `stdnum`, or None for an id that has no checksum.

        `labelled` is every way to write it, and `alone` those of them that need no label.
        """
        self.validator, self.labels = validator, label(labels)
        self.labelled = re.compile(f"{START}(?:{labelled}){END}".replace(r"\d", "[0-9]"), re.IGNORECASE)
        self.alone = re.compile(alone, re.IGNORECASE) if alone else None

    def is_in(self, text: str) -> bool:
        return any(
            (bool(self.alone and self.alone.fullmatch(match[0])) or follows(self.labels, match))
            and self._is_valid(match[0])
            and not is_something_else(match)
            for match in self.labelled.finditer(text)
        )

    def _is_valid(self, number: str) -> bool:
        return not self.validator or bool(
            import_module(f"stdnum.{self.validator}").is_valid(re.sub("[ .-]", "", number))
        )


_CEDULA = r"c[eé]dula|c\.? ?[ci]|documento de identidad"
_SCHEMES = (
    _Scheme("es.dni", r"d\.?n\.?i|nif", r"\d{2}\.?\d{3}\.?\d{3}[ -]?[A-Z]", r"\S+"),
    _Scheme("es.nie", r"n\.?i\.?e|nif", r"[XYZ][ -]?\d\.?\d{3}\.?\d{3}[ -]?[A-Z]", r".+"),
    _Scheme("ar.cuit", "cui[tl]", r"\d{2}[ -]?\d{2}\.?\d{3}\.?\d{3}[ -]?\d", r"\d{2}-[\d.]+-\d"),
    _Scheme("cl.rut", r"r\.?u\.?[tn]", r"\d{1,2}\.?\d{3}\.?\d{3}-?[0-9K]", r".+\..+-.|.+-K"),
    _Scheme("mx.curp", "curp", r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z0-9]\d", r".+"),
    _Scheme("mx.rfc", r"r\.?f\.?c", r"[A-ZÑ&]{3,4}[ -]?\d{6}[ -]?[A-Z0-9]{3}"),
    _Scheme("br.cpf", "cpf", r"\d{3}\.?\d{3}\.?\d{3}-?\d{2}", r".{3}\..{3}\..{3}-.."),
    _Scheme("co.nit", r"n\.?i\.?t|rut", r"\d{1,3}(?:\.?\d{3}){2,3}-?\d", r".{3}\..{3}\..{3}-."),
    _Scheme("pe.ruc", "ruc", r"\d{11}"),
    _Scheme("ec.ruc", "ruc", r"\d{13}"),
    _Scheme("ec.ci", _CEDULA, r"\d{9}-?\d"),
    _Scheme("uy.rut", "rut", r"\d{2}[ -]?\d{6}[ -]?\d{3}[ -]?\d"),
    _Scheme("us.ssn", "ssn|social security|seguro social", r"\d{3}[ -]?\d{2}[ -]?\d{4}", r"\d{3}-\d{2}-\d{4}"),
    # The DNI of Argentina and of Peru, and the cédula of Colombia and of Uruguay.
    _Scheme(None, r"d\.?n\.?i", r"\d{1,2}\.?\d{3}\.?\d{3}(?:-\d)?"),
    _Scheme(None, _CEDULA, r"\d{1,3}(?:\.?\d{3}){2,3}(?:-\d)?"),
)


def has_national_id(text: str) -> bool:
    return any(scheme.is_in(text) for scheme in _SCHEMES)
