"""Describes a project's intended structure: its components, its rules, and their selectors."""
