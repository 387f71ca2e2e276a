"""Anki packages: reading them as Anki shows them, and writing them."""
