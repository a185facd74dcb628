"""A built site on loopback, and a browser. Playwright is imported late, since only these tests need it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

BUILD = Path(__file__).parents[2] / "playground" / "build.py"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    """The site's root, ending in a slash. The playground is at `site_url + "playground/"`."""
    command = [sys.executable, BUILD, "--out", tmp_path_factory.mktemp("site"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout)
            address = next(filter(None, addresses), None)
            assert address, "The playground did not build."
            yield address.group()
        finally:
            server.terminate()


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "Put chromium on PATH, or its path in CHROMIUM."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, site_url):
    """A blank page with empty storage. An uncaught error, or a request to another origin, fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("request", lambda sent: site_url in sent.url or faults.append(sent.url))
        yield context.new_page()
    assert not faults
