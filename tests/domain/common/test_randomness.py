import subprocess
import sys

FORKING = """
import os
from domain.common.aggregates import new_id

new_id()
if os.fork():
    os.wait()
print(new_id())
"""


def test_a_forked_child_does_not_get_the_ids_of_its_parent():
    child, parent = subprocess.check_output([sys.executable, "-c", FORKING], text=True).split()

    assert child != parent
