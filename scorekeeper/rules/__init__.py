"""What rummy is: frozen values and pure functions, on the standard library alone."""
