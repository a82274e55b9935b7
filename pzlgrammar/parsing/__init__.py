"""From a grammar to a parser: Lark compiles it, and a transformer says what its rules build."""
