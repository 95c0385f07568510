"""What each release left in `released/<version>/`, for later code to be held to."""

import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PACKAGES = ("domain", "application", "infrastructure", "interface")
RELEASED = Path(__file__).with_name("released")
VERSIONS = sorted(folder.name for folder in RELEASED.glob("[0-9]*"))


def run(*command, cwd=ROOT, env=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def folder_to_write(version=PROJECT["version"]):
    if version in VERSIONS:
        raise SystemExit(f"{version} is released, so its files never change. Raise the version in pyproject.toml.")
    return RELEASED / version
