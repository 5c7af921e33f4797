"""The links at the top of the pad and of every page. Guests get only the first."""

LINKS = {"Games": "/pad", "History": "/history", "Players": "/players", "More": "/more"}
