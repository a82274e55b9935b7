"""The format maintainer's tools: the tree printer, the reference pages, and `review`."""
