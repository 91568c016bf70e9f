"""Expected failures. Anything else that escapes a tool is a bug."""


class MtprobeError(Exception):
    """The job could not be done. The message names the cause and what to do next."""


class InputError(MtprobeError, ValueError):
    """An argument or a file is at fault. The message names it, with the line where there is one."""
