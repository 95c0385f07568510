"""The sample worlds. Each folder holds ordinary world files, which are read or copied and never imported."""

from pathlib import Path

SHOP = Path(__file__).with_name("shop")
"""Its `testigo.yaml` runs every scenario against the agent at `AGENT_URL`."""
STARTER = Path(__file__).with_name("starter")
"""What `testigo new --world` writes."""


def files_of(world: Path) -> dict[str, str]:
    """The text of each file, by its name. An installer may have added a folder of bytecode, which is left out."""
    return {file.name: file.read_text(encoding="utf-8") for file in sorted(world.iterdir()) if file.is_file()}
