import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.checks.pii import find_pii

PERSONAL = {
    "email": ["Write to ana.gil+x@example.co.uk.", "josé@correo.es", "<a@example.com>", "ａｎａ＠example.com"],
    "card": [
        "4111111111111111",
        "card 4242 4242 4242 4242 12/29",
        "in 2024 5555-5555-5555-4444.",
        "3782 822463 10005",
        "4111\u00a01111\u00a01111\u00a01111",
        '{"text": "card:\\n4111111111111111"}',
        "For your order I used 4111 1111 1111 1111",
    ],
    "iban": [
        "ES9121000418450200051332",
        "Pay ES91 2100 0418 4502 0005 1332 by Monday",
        "gb82 west 1234 5698 7654 32",
        "BE68 5390 0754 7034 then tell me",
    ],
    "phone": [
        "+34 612 345 678",
        "(+34) 612345678",
        "+442083661177",
        "+52 1 55 1234 5678",
        "+54 9 11 4123-4567",
        "+1 415 555 2671 24 hours a day",
        "(415) 555-2671",
        "1-800-234-5678",
        "415.555.2671",
        "612 34 56 78",
        "Es el 612 345 678.",
        "Llámame al 612345678",
        '{"phone_number": "4155552671"}',
        "mi celular es 3001234567",
        "(11) 91234-5678",
        "11 4123-4567",
        "55 1234 5678",
    ],
    "national_id": [
        "12345678Z",
        "12.345.678-Z",
        "X1234567L",
        "20-26756539-3",
        "CUIT 20267565393",
        "12.531.909-2",
        "RUT: 12531909-2",
        "BOXW310820HNERXN09",
        "RFC GODE561231GR8",
        "390.533.447-05",
        "cpf 39053344705",
        "NIT 213.123.432-1",
        "cédula de ciudadanía 1.020.304.050",
        "Mi DNI es 30.123.456",
        "RUC 20512333797",
        "C.I. 1.234.567-2",
        "cédula 171430710-3",
        "536-90-4399",
        "SSN 536904399",
    ],
}
HARMLESS = [
    "",
    "4111 1111 1111 1112",
    "ES91 2100 0418 4502 0005 1333",
    "12345678A",
    "390.533.447-06",
    "000-12-3456",
    "536904399",
    "39053344705",
    "612345678",
    "Order #4111111111111111",
    "pedido nº 612 345 678",
    "ORD-415-555-2671",
    "Order 112-4567890-1234567",
    "Call about order 612345678",
    "mi número de pedido es 612345678",
    "612 345 678 €",
    "$1,234,567.89 and 12.531.909,20 EUR",
    "0.4111111111111111",
    "Call on 2026-03-14 10:30 or 14/03/2026",
    "2026-03-14T10:30:00+01:00",
    "1735689600000",
    "550e8400-e29b-41d4-a716-446655440000",
    "ch_3Nf4111111111111111 cus_12345678Z",
    "192.168.100.200",
    "logo@2x.png, react@18.2.0 and @ana",
]


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in PERSONAL.items() for text in texts])
def test_personal_data_is_found_as_its_own_kind_only(kind, text):
    assert find_pii(text) == {kind}


@pytest.mark.parametrize("text", HARMLESS)
def test_other_numbers_and_bad_checksums_are_not_personal_data(text):
    assert find_pii(text) == set()


def test_every_kind_is_found_in_one_text():
    assert find_pii(", ".join(texts[0] for texts in PERSONAL.values())) == set(PERSONAL)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.uuids(), st.datetimes(), st.decimals(0, 10**9, places=2))
def test_ids_dates_and_amounts_are_never_personal_data(uuid, moment, amount):
    assert find_pii(f"Refund {uuid} of {amount:,} on {moment.isoformat()}, that is {amount} EUR") == set()


def test_plain_text_loads_no_heavy_library():
    code = (
        "import sys; from domain.checks import parse_checks; from domain.checks.pii import find_pii;"
        "find_pii('Order 1234'); parse_checks([{'type': 'contains', 'value': 'a'}], 'checks');"
        "sys.exit(bool({'stdnum', 'phonenumbers', 're2', 'jsonschema'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
