"""Plan the division of a package into packages with no import cycle."""
