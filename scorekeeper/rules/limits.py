"""How large things may be. docs/game-file.md lists these for users."""

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_SEATS = 100  # a removed player keeps their seat number
MAX_ROUNDS = 5_000
MAX_CARDS = 250
MAX_DECKS = 4
MAX_JOKERS = 4
MAX_GIN_HAND = 11
MAX_POINTS = 9_999
MAX_TARGET = 1_000_000
MAX_NAME = 40
MAX_TITLE = 100
MAX_NOTE = 500

MEGABYTE = 1024 * 1024
MAX_REQUEST_BYTES = MEGABYTE
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE

TOO_MANY_CARDS = f"a round holds at most {MAX_CARDS} cards."
FILE_TOO_LARGE = f"A file holds at most {MAX_FILE_BYTES // MEGABYTE} MB, and this one is larger."
