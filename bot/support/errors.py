"""The root of every error that a user can cause. Each message names the cause and the next step."""


class SweepbotError(Exception):
    """The job cannot be done, for a reason that the user can understand and usually mend."""


class BadInputError(SweepbotError, ValueError):
    """A position, size, name or file's content that makes no sense."""


class FileError(SweepbotError):
    """A file that cannot be read or written."""
