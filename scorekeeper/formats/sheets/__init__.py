"""Reads a family's score sheet in three steps, with a plain value between each.

1. `text`, `workbooks` and `bgstats` turn bytes into grids of cells.
2. `guessing` proposes a `layout` with its doubts, and the user's `answers` overrule it.
3. `game_reader` reads the games that the layout describes.

`reading` takes a file through all three.
"""
