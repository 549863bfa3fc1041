"""Running an installation: the `pse` commands, serving, installing, backup and Status."""
