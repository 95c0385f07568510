"""The command beside a user's packages that have the same names as Testigo's."""

import os
import subprocess

import pytest

from tests.support.processes import TESTIGO


@pytest.mark.parametrize("package", ["domain", "application", "infrastructure"])
def test_a_users_package_on_pythonpath_does_not_hide_testigos(package, tmp_path):
    (tmp_path / package).mkdir()
    (tmp_path / package / "__init__.py").write_text("raise SystemExit('This package is the user\\'s.')")
    environment = os.environ | {"PYTHONPATH": ".", "TESTIGO_HOME": str(tmp_path / "home")}

    done = subprocess.run([TESTIGO, "init", "--json"], cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (0, "")
    assert "tgo_live_" in done.stdout
