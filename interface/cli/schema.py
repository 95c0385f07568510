"""testigo schema"""

import json
from pkgutil import resolve_name

import click

_SCHEMAS = {
    "run": "ci_file.keys:json_schema",
    "world": "schemas:world_schema",
    "scenario": "schemas:scenario_schema",
    "policy": "schemas:policy_schema",
}


@click.command()
@click.argument("kind", type=click.Choice(list(_SCHEMAS)), default="run")
def schema(kind: str) -> None:
    """Print the JSON Schema of the file that `testigo run` takes, or of a world, a scenario or a policy."""
    click.echo(schema_text(kind), nl=False)


def schema_text(kind: str) -> str:
    return json.dumps(resolve_name(f"infrastructure.files.{_SCHEMAS[kind]}")(), indent=2) + "\n"
