"""Scores a running service on labelled files."""
