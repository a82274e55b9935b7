"""The standard names, by which a grammar alone says what its parts mean.

`grid`, and every notation that a user declares, is read through them.
"""
