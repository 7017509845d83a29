import subprocess
import sys

WITHOUT_PANGO = """
import sys

class Absent:
    def find_spec(self, name, *rest):
        if name == "weasyprint.text.ffi":
            raise OSError("cannot load library 'libpango-1.0-0'")

sys.meta_path.insert(0, Absent())
from cardforge.cli.app import main
main()
"""


def test_a_sound_computer_passes(cardforge):
    result = cardforge("doctor")
    assert result.exit_code == 0
    assert all(f"ok     {subject}:" in result.stdout for subject in ("Pango", "Fonts", "Drawing", "Cache"))


def test_a_cache_that_cannot_be_written_has_a_remedy(cardforge, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / "file"))
    result = cardforge("doctor")
    assert (
        result.exit_code == 1 and "broken Cache" in result.stdout and "set CARDFORGE_CACHE" in result.stdout
    )


def test_without_pango_printing_says_what_to_install_and_the_rest_works(write_deck, tmp_path):
    def run(*words):
        command = [sys.executable, "-c", WITHOUT_PANGO, *map(str, words)]
        result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
        return result.returncode, result.stdout + result.stderr

    deck = write_deck("Never drawn before")
    for words in (["doctor"], ["print", deck]):
        status, said = run(*words)
        assert status == 1 and "Pango" in said and "help:" in said and "Traceback" not in said
    assert run("show", deck)[0] == 0
