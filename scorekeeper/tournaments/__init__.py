"""Tournaments: series of tables that are drawn, each an ordinary session, and one ranking."""
