"""Reference pages, made from the grammars: those of our formats, and that of a notation."""
