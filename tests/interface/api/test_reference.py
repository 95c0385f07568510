import re

from tests.support.api import contract_at


def test_the_reference_shows_every_route_and_loads_nothing(api):
    page = api.request("GET", "/docs").text

    for method, path in contract_at(api.url).operations():
        assert f"<b>{method}</b><code>{path}</code>" in page
    links = set(re.findall(r'(?:href|src)="([^"]*)"', page)) - {"/openapi.yaml"}
    assert links <= {f"#{id}" for id in re.findall(r'id="([^"]*)"', page)}
    assert "<script" not in page
