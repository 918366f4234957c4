"""Where the command starts. Nothing slow is imported before Ctrl-C is taken care of."""

import sys

from cutthroat.process.shadows import check_not_hidden
from cutthroat.process.signals import exit_on_stops


def main() -> None:
    exit_on_stops()
    try:
        check_not_hidden("reports")
    except ImportError as error:
        sys.exit(f"Error: {error}")
    from cutthroat import cli

    cli.main()


if __name__ == "__main__":
    main()
