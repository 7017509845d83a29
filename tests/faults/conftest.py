"""Files on which a release printed or read the wrong thing. Each test also has a second input of its kind."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).parent / "inputs", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
        return name

    return save


@pytest.fixture
def shown(cardforge):
    return lambda *words: json.loads(cardforge("show", *words, "--json").stdout)


@pytest.fixture
def dejavu():
    folder = Path("/usr/share/fonts/truetype/dejavu")
    if not (folder / "DejaVuSans-Oblique.ttf").is_file():
        pytest.skip("the DejaVu fonts are not installed")
    return folder
