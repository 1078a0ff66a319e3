from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

MERMAID = Path(__file__).parents[2] / ".tools/node_modules/mermaid/dist/mermaid.min.js"


@pytest.fixture(scope="module")
def mermaid_page(chromium):
    if not MERMAID.exists():
        pytest.skip("Mermaid is not installed: npm install --prefix .tools mermaid@11")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        page.add_script_tag(path=MERMAID)
        yield page
        browser.close()
