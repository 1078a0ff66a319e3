"""What a package shows to an importer. `diff/` tells how that differs between two revisions."""
