"""Importing and exporting games, and recognising those that are already stored."""
