"""The `pse demo` command."""
