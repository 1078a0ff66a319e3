"""The fast tier: reads a file's header, imports and declared names, and skims past the rest."""
