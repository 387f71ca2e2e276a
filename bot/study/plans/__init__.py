"""Plans for exams."""
