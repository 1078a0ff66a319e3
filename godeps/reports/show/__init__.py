"""The data and the words of `godeps show`."""
