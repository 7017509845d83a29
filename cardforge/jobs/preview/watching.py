"""Refreshes the preview whenever one of the deck's files is saved."""

import os
from collections.abc import Iterator
from pathlib import Path

import watchfiles

from cardforge.jobs.preview.live_deck import LiveDeck, PreviewState


def redrawings(live: LiveDeck) -> Iterator[PreviewState]:
    """Yields after every save, for ever.

    File events only wake it, and the files' timestamps decide: editors save by renaming, network drives
    send no events, and a save may fall between two watches.
    """
    polling = None
    while True:
        try:
            if not live.outdated():
                _await_save(live, _folders(live), polling)
        except FileNotFoundError:
            pass
        except OSError:
            if polling:
                raise
            # The system has run out of watches.
            polling = True
        if live.outdated():
            yield live.refresh()


def _await_save(live: LiveDeck, folders: set[Path], polling: bool | None) -> None:
    for _ in watchfiles.watch(
        *folders,
        watch_filter=None,
        recursive=False,
        step=20,
        debounce=100,
        rust_timeout=300,
        yield_on_timeout=True,
        force_polling=polling,
        ignore_permission_denied=True,
    ):
        if live.outdated():
            return


def _folders(live: LiveDeck) -> set[Path]:
    """Not the whole tree under the deck, which for a spreadsheet may be all of a home folder."""
    folders = {path if os.path.isdir(path) else path.parent for path in live.stamps}
    return {next(above for above in (folder, *folder.parents) if os.path.isdir(above)) for folder in folders}
