"""WeasyPrint needs Pango, which pip cannot install."""

import ctypes.util
import io
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from cardforge.model.findings import refusal

_LINUX = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "zypper": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
    "apk": "sudo apk add pango harfbuzz-subset",
}
#: Names that `find_library` cannot find on Linux, where it adds the "lib" and the version itself.
_NOT_ON_LINUX = re.compile(r"^lib|-[01]$|-0\.0$")


def require_pango() -> None:
    """Import WeasyPrint, or refuse with what to install. Without Pango it prints a banner and raises."""
    if "weasyprint" in sys.modules:
        return
    if sys.platform == "darwin":
        # Homebrew's folders, which only Homebrew's own Python searches.
        known = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
        folders = dict.fromkeys(filter(None, [*known, "/opt/homebrew/lib", "/usr/local/lib", "/usr/lib"]))
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(folders)
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), _linux_names_only():
            import weasyprint  # noqa: F401
    except OSError:
        message = "Printing needs the Pango text library, and it could not be loaded."
        raise refusal("no-pango", message, how_to_install()) from None


@contextmanager
def _linux_names_only() -> Iterator[None]:
    """WeasyPrint tries each library's other names too, and on Linux each miss starts a compiler."""
    find = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None if _NOT_ON_LINUX.search(name) else find(name)
    try:
        yield
    finally:
        ctypes.util.find_library = find


def installed() -> tuple[str, bool]:
    """The versions in words, and whether HarfBuzz can cut fonts down. Call `require_pango` first."""
    from weasyprint import __version__
    from weasyprint.text import ffi

    number = ffi.pango.pango_version()
    version = f"{number // 10000}.{number // 100 % 100}.{number % 100}"
    return f"version {version}, under WeasyPrint {__version__}", bool(ffi.harfbuzz_subset)


def how_to_install() -> str:
    if sys.platform == "darwin":
        return "run: brew install pango"
    if sys.platform == "win32":
        return "install MSYS2, and in its UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango"
    command = next((line for manager, line in _LINUX.items() if shutil.which(manager)), None)
    return f"run: {command}" if command else "install pango with this system's package manager"
