"""The format maintainer's tools: the reference pages, `review` and the playground."""
