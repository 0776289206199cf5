"""What can go wrong in storage, in terms that need no knowledge of SQL."""


class StorageError(Exception):
    """The database cannot be used now. The message is one line that names the cause."""


class Conflict(Exception):
    """Someone else saved this table first. Nothing was written."""
