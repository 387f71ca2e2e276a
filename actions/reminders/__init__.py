"""Setting and managing reminders."""
