"""The errors that end a command with a message and no traceback."""


class ToolError(Exception):
    """Something failed."""

    exit_status = 1


class InputError(ToolError):
    """The user's input or usage is wrong."""

    exit_status = 2
