"""How a command fails."""


class CommandError(Exception):
    """Ends the command with one plain message on standard error."""
