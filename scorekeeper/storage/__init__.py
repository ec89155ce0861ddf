"""The database: its tables, its transactions, and the queries on it. It knows no rules."""


class Unavailable(Exception):
    """The database is locked, full, damaged or out of reach. The message is one plain line."""


class Deleted(Exception):
    """A session or a group that was there a moment ago has been deleted for good."""
