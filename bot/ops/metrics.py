"""Prometheus metrics. No label holds a learner or their words."""

from prometheus_client import Counter, Gauge, Histogram

TURNS = Histogram(
    "viva_turn_seconds",
    "Time to take a turn, by channel and first move.",
    ["channel", "move"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 0.7, 2, 8),
)
IN_FLIGHT = Gauge("viva_turns_in_flight", "Turns running or waiting.")
REFUSED = Counter("viva_turns_refused", "Turns refused as busy.")
