"""Text and bytes to and from the values of the rules."""
