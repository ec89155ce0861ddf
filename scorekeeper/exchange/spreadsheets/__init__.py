"""From the bytes of a spreadsheet to tabs of rows, and by a mapping to sessions."""
