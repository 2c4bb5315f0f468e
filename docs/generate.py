"""Write the pages that are drawn from the code: python docs/generate.py"""

from pathlib import Path
from types import SimpleNamespace

from encounter.model import machines
from encounter.views import manual

FOLDER = Path(__file__).parent
MARK = "<!-- All below is written by docs/generate.py. -->"


def commands() -> str:
    lines = []
    for group, title in manual.GROUPS.items():
        rows = manual.rows_in(group)
        lines += [
            f"## {title}",
            "",
            "| Command | What it does | Options | Dice |",
            "|---|---|---|---|",
        ]
        for row in rows:
            options = _codes(manual.spelling(p) for p in row.params if p.place != "word")
            dice = _codes(f"{purpose}=" for purpose in row.rolls)
            lines.append(f"| `{row.usage()}` | {row.help} | {options} | {dice} |")
        uses: dict[tuple[str, str], list[str]] = {}
        for row in rows:
            for param in row.params:
                if param.place != "word" or param.choices:
                    option = (manual.spelling(param), manual.meaning(param))
                    uses.setdefault(option, []).append(row.verb)
        lines += ["", "| Option | Meaning | For |", "|---|---|---|"]
        for (spelling, meaning), verbs in uses.items():
            users = ", ".join(verbs) if len(verbs) < 6 else "as listed above"
            lines.append(f"| `{spelling}` | {meaning} | {users} |")
        lines.append("")
    return "\n".join(lines)


def _codes(words) -> str:
    return " ".join(f"`{word}`" for word in words)


def diagrams() -> str:
    lines = []
    for name in machines.MACHINES:
        machine = machines.build(name, SimpleNamespace())
        lines += [f"## {name}", "", "```mermaid", "stateDiagram-v2", "    direction LR"]
        lines.append(f"    [*] --> {machine.initial}")
        for trigger in machine.events:
            for transition in machine.get_transitions(trigger):
                lines.append(f"    {transition.source} --> {transition.dest}: {trigger}")
        lines += ["```", ""]
    return "\n".join(lines)


def pages() -> dict[Path, str]:
    """Each page as it should be: its own opening, then the generated part."""
    made = {FOLDER / "commands.md": commands(), FOLDER / "machines.md": diagrams()}
    return {
        path: f"{path.read_text('utf-8').split(MARK)[0]}{MARK}\n\n{text}"
        for path, text in made.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
