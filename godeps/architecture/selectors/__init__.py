"""Matches selectors against the packages of a whole project."""
