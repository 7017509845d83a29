import pytest
import yaml


@pytest.fixture
def write_deck(tmp_path):
    """Write deck/deck.yaml, one key to a line. A card is a Material unless it says otherwise."""

    def write(*cards, folder="deck", **keys):
        listed = [{"name": card} if isinstance(card, str) else card for card in cards]
        data = {"name": "Test", **keys, "cards": [{"type": "material", **card} for card in listed]}
        (tmp_path / folder).mkdir(exist_ok=True)
        text = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10**6)
        (tmp_path / folder / "deck.yaml").write_text(text, encoding="utf-8")
        return tmp_path / folder

    return write


@pytest.fixture
def printed(cardforge, tmp_path):
    """Print a deck, which must succeed, and give the PDF."""

    def run(deck, *options, name="cards.pdf"):
        result = cardforge("print", deck, "-o", name, *options)
        assert result.exit_code == 0, result.stderr
        return tmp_path / name

    return run


@pytest.fixture
def refused(cardforge, tmp_path):
    """Run a command that must fail and write nothing, and give what it said."""

    def run(*words, status=1):
        result = cardforge(*words, "-o", "refused")
        assert result.exit_code == status, result.stdout + result.stderr
        assert not (tmp_path / "refused").exists()
        return result.stderr

    return run
