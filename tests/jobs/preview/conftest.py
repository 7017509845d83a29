import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.jobs.preview.previews import (
    Site,
)

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH, so the preview is not tested in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def site(tmp_path, browser):
    site = Site(tmp_path, browser)
    yield site
    site.page.close()
    site.stop()
    assert site.complaints == []
