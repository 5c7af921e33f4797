"""`scorekeeper demo`."""

from argparse import Namespace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.cli.network import listen
from scorekeeper.cli.opening import scorebook
from scorekeeper.cli.serve import serve
from scorekeeper.cli.summer import play_summer
from scorekeeper.settings import Settings

_END_OF_SUMMER = 9


def run(options: Namespace) -> None:
    """Serve a throwaway scorebook. It ignores the environment, so cannot touch the real one."""
    today = datetime.now().astimezone()
    with (
        listen(options.host, options.port) as listener,
        TemporaryDirectory(prefix="scorekeeper-demo-") as folder,
    ):
        settings = Settings(Path(folder))
        with scorebook(settings) as app:
            print("Dealing a summer of games…", flush=True)
            last_summer = today.year - 1 if today.month < _END_OF_SUMMER else today.year
            play_summer(options.seed, last_summer)
            serve(app, listener, options, "a demo, which is thrown away when you stop it")
