"""Writing in a notation: the cheapest derivation whose standard names spell the puzzles."""
