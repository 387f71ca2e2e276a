"""Signing in, linking, and a learner's own data."""
