"""Settings, errors, logs, metrics and privacy."""
