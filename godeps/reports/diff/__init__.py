"""The words, the JSON and the picture of `godeps diff`."""
