"""Lessons: a topic taught from nothing, in the notes' own words."""
