import os
import subprocess
import sys


def test_installed_outside_the_checkout_it_builds_both_bundled_decks(checkout, tmp_path):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *offline, checkout], check=True)
    (empty := tmp_path / "empty").mkdir()
    result = subprocess.run(
        [sys.executable, "-m", "cardforge", "build", "--games", "3"],
        cwd=empty,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert str(checkout) not in result.stdout
    written = {path.relative_to(empty).as_posix() for path in empty.rglob("*.*")}
    names = ("cards.pdf", "rulebook.pdf", "playtest.html")
    decks = {f"output/{deck}/{name}" for deck in ("age", "jo") for name in names}
    assert written == {*decks, "output/tournament.html"}
    assert "harder to remove than Jo’s" in (empty / "output/age/playtest.html").read_text("utf-8")
