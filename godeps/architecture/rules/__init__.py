"""Tells what breaks a rule, and refuses a rule that could guard nothing."""
