"""Lets `python -m scorekeeper` stand for the command."""

from scorekeeper.cli.main import main

raise SystemExit(main())
