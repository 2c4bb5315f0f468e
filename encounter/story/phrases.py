"""The sentences that tell a fight. None needs a name to be declined, or its gender known."""

from encounter.wording.language import N_

# verb -> (when it lands, when it doesn't)
CONTESTS = {
    "attack": (N_("{who} hits {other} ({what})"), N_("{who} fails to hit {other} ({what})")),
    "punch": (N_("{who} punches {other}"), N_("{who} fails to punch {other}")),
    "kick": (N_("{who} kicks {other}"), N_("{who} fails to kick {other}")),
    "charge": (N_("{who} charges into {other}"), N_("{who} charges {other} and fails to hit")),
    "push": (N_("{who} lands a push kick on {other}"), N_("{who} fails to push {other}")),
    "trip": (N_("{who} trips {other}"), N_("{who} fails to trip {other}")),
    "disarm": (N_("{who} disarms {other}"), N_("{who} fails to disarm {other}")),
    "grapple": (N_("{who} grapples {other}"), N_("{who} fails to grapple {other}")),
    "pin": (N_("{who} pins {other}"), N_("{who} fails to pin {other}")),
    "choke": (N_("{who} chokes {other}"), N_("{who} fails to choke {other}")),
    "throw": (N_("{who} throws {other}"), N_("{who} fails to throw {other}")),
    "escape": (N_("{who} escapes from {other}"), N_("{who} fails to escape from {other}")),
    "shoot": (
        N_("{who} shoots {other} ({what})"),
        N_("{who} shoots at {other} ({what}) and fails to hit"),
    ),
    "hurl": (
        N_("{who} hits {other} with a hurled {what}"),
        N_("{who} fails to hit {other} with a hurled {what}"),
    ),
}
UNKNOWN_CONTEST = (N_("{who} succeeds against {other}"), N_("{who} fails against {other}"))

# verb -> the trigger that its own sentence tells
TELLS = {
    "grapple": "grapple",
    "pin": "pin",
    "choke": "choke",
    "escape": "release",
    "release": "release",
}

# (the kind of save, whether it passed) -> the triggers that are told after it
SAVE_LEADS_TO = {
    ("stun", True): ("rally", "wake"),
    ("stun", False): ("stun",),
    ("death", False): ("die",),
}

TRIGGERS = {
    "fall": N_("{who} falls prone."),
    "stand": N_("{who} stands up."),
    "grapple": N_("{who} is held."),
    "pin": N_("{who} is pinned."),
    "release": N_("{who} is no longer held."),
    "choke": N_("{who} is choking."),
    "breathe": N_("{who} is no longer being choked."),
    "stun": N_("{who} is stunned."),
    "rally": N_("{who} is no longer stunned."),
    "faint": N_("{who} is knocked out."),
    "wake": N_("{who} wakes."),
    "collapse": N_("{who} is dying."),
    "die": N_("{who} dies."),
    "revive": N_("{who} revives."),
}

# Remarks that open the telling, before any harm or save.
OPENING = {
    "joins": N_("{who} joins the fight."),
    "joins-side": N_("{who} joins the fight ({detail})."),
    "join": N_("{who} join the fight."),
    "join-side": N_("{who} join the fight ({detail})."),
    "given": N_("{who} gets a weapon: {what}."),
    "removed": N_("{who} leaves the fight."),
    "removed-why": N_("{who} leaves the fight: {detail}."),
    "started": N_("The fight begins."),
    "round": N_("Round {number}."),
    "turn": N_("{who}'s turn."),
    "quiet": N_("No one acts."),
    "ended": N_("The fight ends."),
    "ended-how": N_("The fight ends: {detail}"),
    "declares": N_("{who} declares an action: {what}."),
    "declares-at": N_("{who} declares an action against {other}: {what}."),
    "waits": N_("{who} waits."),
    "engages": N_("{who} closes with {other}."),
    "aims": N_("{who} takes aim at {other}."),
    "focuses": N_("{who} focuses on {other} and ignores everyone else."),
    "ignores": N_("{who} ignores {other}."),
    "ignores-all": N_("{who} ignores everyone."),
    "resists": N_("{who} defends against {other} again."),
    "resists-all": N_("{who} defends against everyone."),
    "defends": N_("{who} will {what} from now on."),
    "releases": N_("{who} lets go of {other}."),
    "moves": N_("{who} moves."),
    "moves-far": N_("{who} moves {number} m."),
    "runs": N_("{who} runs."),
    "runs-far": N_("{who} runs {number} m."),
    "draws": N_("{who} draws the {what}."),
    "picks-up": N_("{who} picks up the {what}."),
    "misses-pickup": N_("{who} reaches for the {what}, but so does someone else."),
    "drops": N_("{who} drops the {what}."),
    "reloading": N_("{who} is reloading the {what} (turns to go: {number})."),
    "reloaded": N_("{who} reloads the {what}."),
    "heals": N_("{who} regains {number} hp."),
    "evades": N_("{who} concentrates on evading."),
    "steadies": N_("{who} lines up a shot ({number:+d})."),
    "set": N_("{who}: {what} is now {detail}."),
    "effect": N_("{who} comes under an effect: {detail}."),
    "passes": N_("{who} passes a check ({what})."),
    "fails": N_("{who} fails a check ({what})."),
    "limit": N_("At most {number} can fight {who} in melee."),
    "limit-all": N_("At most {number} can fight anyone in melee."),
    "hides": N_("{who} hides."),
    "note": N_("Note: {detail}"),
    "spends": N_("{who} spends {number} sta."),
    "blocks": N_("{who} blocks."),
    "blocks-bare": N_("{who} blocks with a bare arm."),
    "parries": N_("{who} parries."),
    "fumbles": N_("{who} fumbles by {number}."),
    "fumbles-armed": N_("{who} fumbles by {number} with a weapon: the GM rules on it."),
    "lapses": N_("{who}'s declared action is no longer possible: {what}."),
}

# Remarks that close it.
CLOSING = {
    "recovers": N_("{who} regains {number} sta."),
    "revealed": N_("{who} comes out of hiding."),
    "effect-ends": N_("An effect on {who} ends: {detail}."),
    "staggered": N_("{who} is staggered."),
    "keeps-footing": N_("{who} withstands the charge."),
    "pushed": N_("{who} is driven back {number} m."),
    "scattered": N_("The {what} lands {number} m to the {detail}."),
    "takes": N_("{who} takes the {what}."),
    "empty": N_("The {what} is empty."),
    "breaks": N_("{who}'s {what} breaks."),
    "turn-lost": N_("{who} can't act this turn."),
}

JOIN = {"joins": "join", "joins-side": "join-side"}  # told of several at once

# Remarks whose `detail` is a word of the game, and not a user's own text.
WORDED_DETAIL = {"scattered", "set"}

MODIFIERS = {
    "strong": N_("strong blow"),
    "charge": N_("charge"),
    "take": N_("taking the weapon"),
    "aim": N_("aimed at {detail}"),
    "parry": N_("parry"),
    "staggered": N_("staggered"),
    "grappled": N_("grappled"),
    "prone": N_("prone"),
    "throw": N_("thrown"),
    "opponents": N_("{detail} opponents"),
    "missile": N_("against {detail}"),
    "distance": N_("{detail} range"),
    "two_weapons": N_("two weapons"),
    "outmatched": N_("weapon outmatched"),
    "accuracy": N_("accuracy"),
    "extra": N_("extra action"),
    "evade": N_("target evading"),
    "steady": N_("steady aim"),
    "wounded": N_("wounded"),
    "dying": N_("dying"),
    "death_save": N_("earlier death saves"),
    "gm": N_("GM's ruling"),
}
