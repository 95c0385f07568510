"""Reads a world file, with the code and the tables that it names. See docs/worlds.md."""

from infrastructure.files.world_files.reading import WorldFile, read_world, read_world_file
from infrastructure.files.world_files.tables import read_table

__all__ = ["WorldFile", "read_table", "read_world", "read_world_file"]
