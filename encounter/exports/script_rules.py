"""The rules that a script says it is for, in a comment such as `# rules: witcher`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from encounter.rulebook.loading import BUNDLED

BELOW = "below"  # house rules, carried in the comments that begin with #|

_NAMED = re.compile(rf"(?aim)^# *rules: *({'|'.join((*BUNDLED, BELOW))})\s*$")
_CARRIED = re.compile(r"(?m)^#\|([^\r\n]*)")


@contextmanager
def rules_for(script: str) -> Iterator[str | None]:
    """A bundled name, or a rules file that lasts for the block. None if the script doesn't say."""
    named = _NAMED.search(script)
    name = named[1].lower() if named else None
    if name != BELOW:
        yield name
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        file = Path(folder, "script-rules.toml")
        file.write_text("\n".join(_CARRIED.findall(script)), "utf-8")
        yield str(file)
