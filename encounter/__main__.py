"""The program's way in: the `encounter` command, and `python -m encounter`."""

import sys


def main() -> None:
    try:
        from encounter import cli

        cli.main()
    except KeyboardInterrupt:  # most of a short command's time goes on imports
        sys.exit(130)


if __name__ == "__main__":
    main()
