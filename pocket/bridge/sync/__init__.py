"""Keeping a copy of the pocket's sessions in a group on a server, and the group's here."""
