"""Crosswalks: how our terms correspond to the classes of outside schemes."""
