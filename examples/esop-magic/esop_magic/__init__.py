"""An example of an ESOP plugin; see docs/plugins.md."""
