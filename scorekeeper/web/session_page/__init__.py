"""The session page.

`routes` makes a `Command` of each address, and `submit` takes every command through the same
steps. `panels` shows a command as a form, `modes` says which forms share the page, and `render`
renders it.
"""
