"""Handing work over when someone loses their sign-in or their role."""
