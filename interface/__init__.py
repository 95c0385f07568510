"""The APIs, the command line and the reports."""

import sys
from importlib import import_module
from pathlib import Path

# A user may have packages of these names on PYTHONPATH. Ours are imported first, from beside this one, and Python then
# finds their modules through them. The search path is put back, so that no other import changes.
sys.path.insert(0, str(Path(__file__).parents[1]))
for _package in ("domain", "application", "infrastructure"):
    import_module(_package)
del sys.path[0]
