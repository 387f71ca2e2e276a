"""The language model that comes with Viva: Granite 3.3 2B at 4 bits, on OpenVINO."""
