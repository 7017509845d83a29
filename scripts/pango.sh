#!/bin/sh
# WeasyPrint sets text with Pango, which pip cannot install. Install it if that is allowed, or say how.
# Usage: pango.sh PYTHON
works() { "$1" -c 'import weasyprint' >/dev/null 2>&1; }
has() { command -v "$1" >/dev/null 2>&1; }

works "$1" && exit 0

as_root=yes
if has apt-get; then
    install="apt-get update && apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
elif has dnf; then install="dnf install -y pango"
elif has pacman; then install="pacman -S --noconfirm pango"
elif has zypper; then install="zypper install -y libpango-1_0-0"
elif has apk; then install="apk add pango harfbuzz-subset"
elif has brew; then install="brew install pango" as_root=no
else
    echo "Pango is missing. Install it with your system's package manager (on macOS, get Homebrew" >&2
    echo "and run: brew install pango), then run make again." >&2
    exit 1
fi

if [ "$as_root" = no ] || [ "$(id -u)" = 0 ]; then
    sh -c "$install"
elif has sudo && sudo -n true 2>/dev/null; then
    sudo -n sh -c "$install"
else
    echo "Pango is missing. Run this, then run make again:" >&2
    echo "    sudo sh -c '$install'" >&2
    exit 1
fi

works "$1" && exit 0
echo "Pango still does not load. For the reason, run: $1 -m cardforge doctor" >&2
exit 1
