"""The scorekeeper for rummy played with real cards."""
