"""Courses and decks: importing files, and the background work on them."""
