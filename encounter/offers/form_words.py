"""The title and layout of each command's form, and the labels of its fields."""

from typing import NamedTuple

from encounter.wording.language import N_, _, capital, term, thing, weapon_label


class Layout(NamedTuple):
    """How a form is laid out. A field that is in none of its sections is folded away."""

    title: str
    about: str = ""
    sections: tuple[tuple[str, str], ...] = ()  # each is a heading, and the keys of its fields
    button: str = ""  # the text of the button that opens the form, if not the title
    hidden: str = ""  # keys that have no field, but are sent if the form was given them
    shows_skills: bool = False


_HARM = "damage rating deals made-of inflicts bane"

LAYOUTS = {
    "add": Layout(
        N_("Add a combatant"),
        N_("A name and a side are enough. The players' characters are on the side party."),
        (
            ("", "name side from count dice hidden mook"),
            (N_("Their numbers"), "ref dex body spd will hp sta armour"),
            ("", "weapons powers"),
        ),
        hidden="identity",
    ),
    "start": Layout(
        N_("Start the fight"),
        N_("The surprised have no turn in the first round."),
        (("", "surprised grouped"),),
        hidden="ambush",
    ),
    "damage": Layout(
        N_("Deal damage"),
        N_("A number, or dice that are rolled once for all. Armour counts only at a location."),
        (("", "target amount location by deals nonlethal"),),
        N_("Damage"),
    ),
    "heal": Layout(
        N_("Heal"), N_("A number or dice, up to their full health."), (("", "target amount sta"),)
    ),
    "effect": Layout(
        N_("Put on an effect"),
        N_("A condition from the rules brings its own numbers. For any other, fill them in."),
        (("", "target name rounds attack defence damage heal absorb bonus secret"),),
        N_("Effect"),
    ),
    "cure": Layout(N_("End an effect")),
    "check": Layout(
        N_("Roll a check"),
        N_("Against a difficulty, or against someone else's skill."),
        (("", "actor skill difficulty against mod boost roll vs"),),
        N_("Check"),
    ),
    "save": Layout(N_("Roll a stun save"), hidden="roll"),
    "give": Layout(
        N_("Give a weapon"),
        N_("Pick one from the rules, or name your own and give its damage."),
        (("", "target weapon like count drawn"), (N_("What it does"), _HARM)),
    ),
    "teach": Layout(
        N_("Add a power or a potion"),
        N_("Pick one from the rules, or name your own: a spell, a bomb, a potion or a manoeuvre."),
        (
            ("", "target power"),
            (N_("How it is used"), "skill takes targets charges against cost"),
            (N_("What it does"), f"{_HARM} healing leaves"),
        ),
    ),
    "forget": Layout(N_("Take a power away")),
    "spend": Layout(N_("Spend points")),
    "rest": Layout(N_("Rest"), N_("Health comes back, and effects end unless they are lasting.")),
    "gather": Layout(N_("Hand over from the ground")),
    "refit": Layout(N_("Mend and refill")),
    "hide": Layout(N_("Hide someone")),
    "reveal": Layout(N_("Reveal someone")),
    "rename": Layout(N_("Rename")),
    "remove": Layout(N_("Take out of the fight"), N_("They can be brought back as they left.")),
    "return": Layout(N_("Bring back")),
    "limit": Layout(N_("Limit the melee")),
    "map": Layout(N_("Set the map"), hidden="away picture places"),
    "note": Layout(N_("Write a note")),
    "describe": Layout(N_("Write on a sheet"), hidden="erase"),
    "end": Layout(N_("End the fight"), N_("Leave the outcome blank to record who won.")),
    "delay": Layout(N_("Delay the turn"), hidden="force save"),
    "amend": Layout(N_("Amend"), hidden="step drop insert skip"),
}

# Fields' labels by key, or by verb and key. Any other field is labelled with its key.
_LABELS = {
    "actor": N_("Who"),
    "target": N_("Who"),
    "delay target": N_("Until after"),
    "map hidden": N_("Hidden from the players"),
    "side": N_("Whose side"),
    "from": N_("Ready-made sheet"),
    "count": N_("How many"),
    "dice": N_("Their dice"),
    "hp": N_("Hit points"),
    "sta": N_("Stamina"),
    "heal sta": N_("Stamina, not hit points"),
    "max-hp": N_("Full hit points"),
    "max-sta": N_("Full stamina"),
    "rec": N_("Recovery"),
    "stun": N_("Stun save"),
    "run": N_("Run, in metres"),
    "rate": N_("Fast blows"),
    "threshold": N_("Wounded below"),
    "skill-stats": N_("Stats of their own skills"),
    "ammo": N_("Spare shots"),
    "alias": N_("Known to the players as"),
    "untold": N_("Words kept from the players"),
    "mook": N_("Dies at 0 hp"),
    "add hands": N_("In hand"),
    "immune": N_("Immune to"),
    "vulnerable": N_("Vulnerable to"),
    "life": N_("Life"),
    "wits": N_("Wits"),
    "posture": N_("Posture"),
    "hold": N_("Hold"),
    "breath": N_("Breath"),
    "attention": N_("Attention"),
    "activity": N_("Busy with"),
    "held-by": N_("Held by"),
    "amount": N_("How much"),
    "by": N_("Caused by"),
    "deals": N_("Kind of harm"),
    "made-of": N_("Made of"),
    "bane": N_("More against"),
    "bypass": N_("Ignores armour"),
    "bypass-worn": N_("Ignores worn armour"),
    "like": N_("Based on"),
    "drawn": N_("In hand"),
    "takes": N_("Takes"),
    "against": N_("Opposed by"),
    "leaves": N_("Leaves an effect"),
    "per-point": N_("Grows with the points spent"),
    "chance-per-point": N_("Chances for each point spent"),
    "stun-step": N_("Save is 1 harder for every"),
    "stun-holds": N_("Stuns until that save is made"),
    "aimable": N_("Can be aimed at a location"),
    "per-margin": N_("Dice for each point of margin, up to"),
    "max-charges": N_("Full charges"),
    "effect name": N_("Effect"),
    "effect attack": N_("To attack"),
    "effect defence": N_("To defend"),
    "effect damage": N_("Damage a turn"),
    "effect heal": N_("Healing a turn"),
    "absorb": N_("Absorbs"),
    "later": N_("Afterwards"),
    "effect checks": N_("To all checks"),
    "effect treat": N_("Treated by"),
    "then": N_("Once treated"),
    "note": N_("Reminder"),
    "days": N_("Days"),
    "days-rested": N_("Days rested"),
    "overdose": N_("Ends with toxicity"),
    "fatal": N_("Kills at once"),
    "bonus": N_("Extra damage"),
    "until": N_("Until the turn of"),
    "grouped": N_("One roll for each numbered group"),
    "most": N_("Most at once"),
    "rename name": N_("New name"),
    "change": N_("Command"),
    "mod": N_("Modifier"),
    "vs-mod": N_("Their modifier"),
    "vs-boost": N_("Their boost"),
    "force": N_("Allow it anyway"),
    "extra": N_("Extra action"),
    "take": N_("Take the weapon"),
    "die bane": N_("Bane"),
    "roll": N_("Real roll"),
    "vs": N_("Their roll"),
}
_CHOICES = {"rolled": N_("rolled for them"), "table": N_("real dice, at the table")}


def layout_of(verb: str) -> Layout:
    return LAYOUTS.get(verb) or Layout("")


def title_of(verb: str) -> str:
    return _(title) if (title := layout_of(verb).title) else capital(term(verb))


def label(key: str, verb: str = "") -> str:
    known = _LABELS.get(f"{verb} {key}") or _LABELS.get(key)
    return _(known) if known else capital(thing(key))


def spoken(word: str) -> str:
    """A value's label in a list of choices. A weapon's label keeps its number, as in `dagger 2`."""
    return _(_CHOICES[word]) if word in _CHOICES else weapon_label(word)
