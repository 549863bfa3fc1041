"""The demo: a fictional hospital, which `pse demo` builds and serves."""
