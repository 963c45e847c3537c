"""Builds, serves and measures the site that runs the firmware in a browser."""
