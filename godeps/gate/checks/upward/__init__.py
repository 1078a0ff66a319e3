"""The check for cycles among folders or components, which accepts imports that point up."""
