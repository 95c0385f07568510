"""Options and argument types that several commands share."""

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
org_option = click.option("--org", "organization_id", metavar="ID", help="Needed when there are several.")


class _Name(click.ParamType[str]):
    name = "name"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not value.strip() or len(value) > 200 or not value.isprintable():
            self.fail("A name has from 1 to 200 printable characters.", param, ctx)
        return value.strip()


NAME = _Name()
