"""`pzlgrammar review`: what a change to the grammars, or to their Python, does."""
