"""What a package shows to an importer, and how that differs between two revisions."""
