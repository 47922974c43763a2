"""Show a link to the user, in a browser if one is available."""

import os
import sys

_OPEN_SCRIPT = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
_LAUNCH_TIMEOUT_SECONDS = 2


def show_link(url: str) -> None:
    """Open `url` in the browser, or print it if no browser opens."""
    if not open_browser(url):
        print_link(url)


def print_link(url: str) -> None:
    print(f"Open this link to answer: {url}", file=sys.stderr, flush=True)


def open_browser(url: str) -> bool:
    """Return whether a browser opened. It runs in a subprocess, since browsers write to stdout and some block."""
    import subprocess

    # With TERM set, webbrowser would choose a text-mode browser on a machine with no display.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    try:
        process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _OPEN_SCRIPT, url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
        return process.wait(_LAUNCH_TIMEOUT_SECONDS) == 0
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False
