// Light or dark: as the system is, until the reader chooses otherwise.

import { repaint } from "./camera.js";
import { byId } from "./dom.js";
import { colourOverview } from "./overview.js";

const STORAGE_KEY = "godeps-theme";

const page = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosenTheme = null;

const usualTheme = () =>
  page.dataset.defaultTheme === "dark" || prefersDark.matches ? "dark" : "light";

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // Storage can be forbidden, and then the choice lasts as long as the page.
    return null;
  }
}

function applyTheme() {
  page.dataset.theme = chosenTheme ?? usualTheme();
  byId("theme").ariaPressed = String(page.dataset.theme === "dark");
  colourOverview();
  repaint();
}

export function toggleTheme() {
  const next = page.dataset.theme === "dark" ? "light" : "dark";
  chosenTheme = next === usualTheme() ? null : next;
  withStorage((storage) => storage.setItem(STORAGE_KEY, chosenTheme ?? ""));
  applyTheme();
}

export function startTheme() {
  chosenTheme = withStorage((storage) => storage.getItem(STORAGE_KEY)) || null;
  byId("theme").addEventListener("click", toggleTheme);
  prefersDark.addEventListener("change", applyTheme);
  applyTheme();
}
