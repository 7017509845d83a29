"""What import-linter cannot hold about the package's tree."""

import sys
from collections import Counter

from cardforge.render.cards import faces, parallel

ONE_VERB_TO_A_FILE = ("jobs", "commands")


def test_no_folder_has_more_than_sixteen_python_files(checkout):
    sizes = Counter(file.parent for file in (checkout / "cardforge").rglob("*.py"))
    assert [each for each, files in sizes.items() if files > 16 and each.name not in ONE_VERB_TO_A_FILE] == []


def test_the_modules_that_are_preloaded_by_name_exist():
    """In its worker, a wrong name would only make printing slower."""
    parallel._get_ready()
    assert "cardforge.render.weasy.text_fitting" in sys.modules


def test_cached_faces_are_dropped_when_any_drawing_code_changes(checkout, monkeypatch):
    read, edited = type(checkout).read_bytes, checkout / "cardforge" / "render" / "vector" / "pen.py"
    before = faces._versions.__wrapped__()
    monkeypatch.setattr(type(checkout), "read_bytes", lambda path: read(path) + b"#" * (path == edited))
    assert faces._versions.__wrapped__() != before
