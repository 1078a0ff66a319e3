"""Plans how to divide a package into packages with no import cycle.

`planner` runs the stages. `source` reads the package into a `model`, `partition` decides which
declarations share a part, and `advice` works out what that means for a maintainer. The result is a
`plan`, which `messages` puts into words.
"""
