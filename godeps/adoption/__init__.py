"""Works out the first config of a project, for `godeps init`."""
