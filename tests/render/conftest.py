from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

NODE_MODULES = Path(__file__).parents[2] / ".tools/node_modules"
# Sites upgrade Mermaid at their own pace, so a diagram must be right in an old and the current one.
MERMAIDS = {11: "mermaid", 13: "mermaid-13"}
# Mermaid 11 writes labels as HTML. Mermaid 13 writes SVG text, with a span for each wrapped line.
HELPERS = """
window.all = (selector, root = document) => [...root.querySelectorAll(selector)];
window.textOf = element => {
    const lines = all("text > tspan", element).map(line => line.textContent);
    return lines.length ? lines.join(" ") : element.textContent;
};
window.texts = (selector, root) => all(selector, root).map(textOf);
"""


@pytest.fixture(scope="module", params=MERMAIDS)
def mermaid_version(request):
    return request.param


@pytest.fixture(scope="module")
def mermaid_page(chromium, mermaid_version):
    package = MERMAIDS[mermaid_version]
    if not (script := NODE_MODULES / package / "dist/mermaid.min.js").exists():
        cure = f"npm install --prefix .tools {package}@npm:mermaid@{mermaid_version}"
        pytest.skip(f"Mermaid {mermaid_version} is not installed: {cure}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        page.add_script_tag(path=script)
        page.add_script_tag(content=HELPERS)
        yield page
        browser.close()
