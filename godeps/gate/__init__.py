"""The gate on new cycles: what is accepted, what is new, and how to tell it."""
