"""Pass or fail a unit by its distance from the good ones. docs/inspection.md has the method."""
