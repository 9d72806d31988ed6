"""The d20 skirmish: survivors against a zombie controller, or against rival survivors. docs/skirmish.md."""
