"""Formulae from documents, written on one line."""
