"""testigo demo"""

from pathlib import Path

import click


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="testigo-demo",
    show_default=True,
    help="The folder for the reports.",
)
def demo(out: Path) -> None:
    """Test two versions of a sample billing agent, and compare them.

    It needs nothing set up, and leaves your own store alone.
    """
    from interface.demo.tour import take_tour

    take_tour(out)
