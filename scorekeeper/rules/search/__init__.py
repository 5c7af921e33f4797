"""The searches for melds: dividing a whole table, and arranging one hand."""
