"""The tests run against the wheel that is installed, and the command that Cargo has built."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = os.environ.get("SABRETACHE", ROOT / "target/debug/sabretache")


class Command:
    def run(self, *words):
        return subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True)

    def json(self, *words):
        ran = self.run(*words, "--json")
        assert ran.returncode == 0, ran.stderr
        figures = json.loads(ran.stdout)
        figures.pop("seconds", None)
        return figures

    def error(self, *words):
        ran = self.run(*words)
        assert ran.returncode == 2
        return ran.stderr.replace("For more information, try '--help'.", "").strip()


@pytest.fixture
def command():
    return Command()


@pytest.fixture
def examples():
    return ROOT / "examples/python"


@pytest.fixture
def skirmish(examples):
    return examples / "skirmish.toml"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
