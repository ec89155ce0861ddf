"""The forms and fields that the games share. They parse what was typed; the rules judge it."""
