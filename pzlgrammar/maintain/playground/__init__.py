"""A local page on which a text, its grammar, its tree and its picture follow each other."""
