"""`python -m encounter`."""

from encounter.cli import main

if __name__ == "__main__":
    main()
