class Unavailable(Exception):
    """The database is locked, full, damaged or out of reach. The message is one plain line."""
