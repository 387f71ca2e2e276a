"""Starts the tutor, and admits, orders and commits its turns."""
