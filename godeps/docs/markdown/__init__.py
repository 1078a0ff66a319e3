"""Finding diagrams in Markdown pages, and editing a page without touching the rest of it."""
