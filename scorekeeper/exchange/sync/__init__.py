"""What a pocket and a group on a server both do to keep each other's sessions.

The pocket leads: see `pocket/bridge/sync/`. What travels is a session file.
"""
