"""One module a format. Each has a value `FORMAT`, and a row in `api/table.py`."""
