"""The characters of `xsb.lark`, for the patterns that only guess what a line is."""

#: Each of these is a placeholder of `FromGrammar`, for the grammar `xsb`.
PLAIN_SQUARE = "<ANY_FLOOR WALL GOAL BOX BOX_ON_GOAL PLAYER PLAYER_ON_GOAL>"
NO_WALL = "<ANY_FLOOR GOAL BOX BOX_ON_GOAL PLAYER PLAYER_ON_GOAL>"
#: The squares that ornaments and rules have too, and so show no board.
SCENERY = "<ANY_FLOOR WALL GOAL BOX_ON_GOAL>"
