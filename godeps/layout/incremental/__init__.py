"""Incremental layout, which updates the previous scene so that a picture changes little."""
