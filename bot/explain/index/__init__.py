"""The notes, arranged for search."""
