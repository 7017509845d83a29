import textwrap
from pathlib import Path

import pytest

from cardforge.model.findings import CardforgeError
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck


@pytest.fixture
def inputs():
    return Path(__file__).parent / "inputs"


@pytest.fixture
def save(tmp_path):
    """Write text (dedented) or bytes under the test's folder."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    return save


@pytest.fixture
def refusal():
    """The one finding with which a file is refused outright."""

    def refusal(path, **options):
        with pytest.raises(CardforgeError) as refused:
            read_deck(path, ReadOptions(**options))
        [finding] = refused.value.findings
        return finding

    return refusal
