"""The table of commands. It drives the parser, help, completion, the web forms and the manual."""

from encounter.grammar.command import Command
from encounter.grammar.params import Param, flag
from encounter.model.facts import DEFENCES
from encounter.model.machines import COMBATANT_MACHINES, STATES
from encounter.model.state import STATS
from encounter.wording.language import N_


def _count(name: str, help: str, least: int = 0) -> Param:
    return Param(name, "number", help, least=least)


TARGET = Param("target", "combatant", N_("whom")).word()
ENEMIES = Param("enemies", "combatant", N_("whom, or all"), many=True, choices=("all",)).word()
WEAPON = Param("weapon", "weapon", N_("which weapon"))
WITH = Param("with", "weapon", N_("the weapon; by default the first suitable one in hand"))
FORCE = flag("force", N_("lift the turn order, the turn's budget and the melee limit"))
EXTRA = flag("extra", N_("as an extra action, where the rules have them"))
STRONG = flag("strong", N_("one blow, harder to land, for more damage"))
FAST = flag("fast", N_("the default: one of two blows; in an amend, it takes back strong"))
AIM = Param("aim", "location", N_("the location to aim at"))
RANGE = Param("range", "range", N_("a range band, or metres where the rules allow"), least=0)
METRES = _count("metres", N_("how far"))
MOD = Param("mod", "modifier", N_("the GM's own modifiers, as +2:cover"), many=True)
DIFFICULTY = Param("difficulty", "number", N_("the number that a one-sided check must beat"))
BY = Param("by", "combatant", N_("who gets the credit"))
AMOUNT = _count("amount", N_("how much")).word()
VS_MOD = Param("vs-mod", "modifier", N_("the same, for the other side"), many=True)
DEFENCE = Param("defence", "choice", N_("how the target defends"), choices=(*DEFENCES, "none"))
CONTEST = (TARGET, EXTRA, FORCE, DEFENCE, MOD, VS_MOD, DIFFICULTY)
AMMO = _count("ammo", N_("spare shots for each shooting weapon"))
SHEET = (
    Param("side", "name", N_("whose side they are on")),
    *(_count(stat, N_("a stat")) for stat in STATS),
    Param("hp", "number", N_("hit points")),
    _count("sta", N_("stamina")),
    _count("max-hp", N_("full hit points, where they differ"), least=1),
    _count("max-sta", N_("full stamina, where it differs"), least=1),
    _count("rec", N_("the stamina that a recovery brings")),
    _count("stun", N_("the number to roll under in a save")),
    _count("run", N_("metres in a run or a charge")),
    _count("rate", N_("fast blows in one action"), least=1),
    Param("armour", "named-number", N_("all over, or as head:2,torso:6"), many=True, least=0),
    Param("skills", "named-number", N_("skills that the rules lack, as riding:4"), many=True),
    Param("resists", "word", N_("damage types that do less harm"), many=True),
    Param("dice", "choice", N_("who rolls their dice"), choices=("rolled", "table")),
    AMMO,
)

CONTEST_ROLLS = ("roll", "vs")
HIT_ROLLS = (*CONTEST_ROLLS, "location", "damage")


class Act(Command):
    """Something that a combatant spends a turn on. In simultaneous rounds it is declared."""

    has_actor = True


class Free(Command):
    """Something that a combatant may do at any time, at no cost."""

    has_actor = True


class Ruling(Command):
    """The GM's word."""


class Revision(Command):
    """A move through the history. It is no event, and has no step."""


class Attack(Act):
    help = N_("Strike with a cold weapon.")
    params, rolls = (*CONTEST, WITH, FAST, STRONG, AIM), HIT_ROLLS


class Punch(Act):
    help = N_("Strike with a fist, for non-lethal damage.")
    params, rolls = (*CONTEST, FAST, STRONG, AIM), HIT_ROLLS


class Kick(Act):
    help = N_("Strike with a foot, for non-lethal damage.")
    params, rolls = (*CONTEST, FAST, STRONG, AIM), HIT_ROLLS


class Charge(Act):
    help = N_("Run in and land a strong punch, kick or weapon blow.")
    params = (
        *CONTEST,
        WITH._replace(help=N_("punch, kick or a weapon"), choices=("punch", "kick")),
        METRES,
        AIM,
    )
    rolls = (*HIT_ROLLS, "shove", "brace")


class Push(Act):
    help = N_("Drive someone back with a kick.")
    params, rolls = CONTEST, (*CONTEST_ROLLS, "damage")


class Trip(Act):
    help = N_("Knock someone prone.")
    params, rolls = CONTEST, CONTEST_ROLLS


class Disarm(Act):
    help = N_("Knock a weapon away, or take it.")
    params = (*CONTEST, WEAPON, flag("take", N_("take it into a free hand")))
    rolls = (*CONTEST_ROLLS, "scatter", "direction")


class Grapple(Act):
    help = N_("Take hold of someone.")
    params, rolls = CONTEST, CONTEST_ROLLS


class Pin(Act):
    help = N_("Pin the one you hold, so that they can only try to escape.")
    params, rolls = (TARGET.word(required=False), *CONTEST[1:]), CONTEST_ROLLS


class Choke(Act):
    help = N_("Choke the one you hold, until they get free.")
    params, rolls = Pin.params, CONTEST_ROLLS


class Throw(Act):
    help = N_("Throw the one you hold to the ground.")
    params, rolls = Pin.params, (*CONTEST_ROLLS, "damage", "save")


class Escape(Act):
    help = N_("Try to break out of a hold.")
    params, rolls = (TARGET.word(required=False), EXTRA, FORCE, MOD, VS_MOD), CONTEST_ROLLS


class Shoot(Act):
    help = N_("Shoot a loaded weapon.")
    params, rolls = (*CONTEST, WITH, RANGE, STRONG, AIM), HIT_ROLLS


class Hurl(Act):
    help = N_("Throw a weapon at someone.")
    params, rolls = (*CONTEST, WITH, RANGE, AIM), HIT_ROLLS


class Reload(Act):
    help = N_("Spend a turn reloading.")
    params = (WEAPON.word(required=False), WITH, EXTRA, FORCE)


class Move(Act):
    help = N_("Move, and so leave any melee.")
    params = (METRES, EXTRA, FORCE)


class Run(Act):
    help = N_("Spend the turn running.")
    params = (METRES, FORCE)


class Stand(Act):
    help = N_("Get up. It takes the move.")
    params = (EXTRA, FORCE)


class Draw(Act):
    help = N_("Take a carried weapon in hand.")
    params = (WEAPON.word(required=False), EXTRA, FORCE)


class Pickup(Act):
    help = N_("Pick a weapon up from the ground.")
    params = Draw.params


class Recover(Act):
    help = N_("Spend the turn regaining stamina.")
    params = (FORCE,)


class Evade(Act):
    help = N_("Spend the turn being hard to hit in melee.")
    params = (FORCE,)


class Steady(Act):
    help = N_("Spend the turn lining up the next shot.")
    params = (FORCE,)


class Engage(Free):
    help = N_("Come into melee contact with someone.")
    params = (TARGET, FORCE)


class Target(Free):
    help = N_("Take aim at someone.")
    params = (TARGET, RANGE, FORCE)


class Focus(Free):
    help = N_("Fight one opponent, and ignore all the rest.")
    params = (TARGET, FORCE)


class Ignore(Free):
    help = N_("Stop defending against some opponents, or all.")
    params = (ENEMIES, FORCE)


class Resist(Free):
    help = N_("Defend against some opponents, or all, again.")
    params = (ENEMIES, FORCE)


class Defend(Free):
    help = N_("Choose the defence to use from now on.")
    params = (Param("defence", "choice", N_("which defence"), choices=DEFENCES).word(), FORCE)


class Release(Free):
    help = N_("Let go of the one you hold.")
    params = (TARGET.word(required=False), FORCE)


class Drop(Free):
    help = N_("Let a weapon fall.")
    params = (WEAPON.word(required=False), FORCE)


class Wait(Free):
    help = N_("Withdraw what you declared for this round.")
    params = (FORCE,)


class Add(Ruling):
    help = N_("Bring someone into the fight. Skills are keys too, as melee=6.")
    takes_skills = True
    params = (
        Param("name", "name", N_("what to call them")).word(),
        flag("hidden", N_("unseen, until they attack or are revealed")),
        Param("from", "bestiary", N_("a ready opponent to start from")),
        _count("count", N_("how many; they are numbered"), least=1),
        *SHEET,
        Param("weapons", "weapon-kind", N_("what they carry, as sword,dart*3"), many=True),
        Param("hands", "weapon-kind", N_("what is in hand, or none"), many=True),
    )
    rolls = ("initiative",)


class Give(Ruling):
    help = N_("Give someone a weapon: one from the rules, or a new one described here.")
    params = (
        TARGET,
        Param("weapon", "weapon-kind", N_("its name")).word(),
        flag("drawn", N_("put it in their hand")),
        Param("like", "weapon-kind", N_("a weapon from the rules to start from")),
        _count("count", N_("how many; they are numbered"), least=1),
        Param("damage", "dice", N_("its damage dice")),
        _count("hands", N_("the hands that it needs; 0 for claws and the like")),
        Param("rating", "number", N_("its rating")),
        Param("missile", "number", N_("the defender's modifier against it as a missile")),
        Param("accuracy", "number", N_("its modifier on attacks")),
        Param("skill", "skill", N_("the skill that it uses")),
        Param("deals", "word", N_("its damage types"), many=True),
        _count("shots", N_("the shots that it holds")),
        _count("reload", N_("the turns that it takes to reload")),
        _count("loaded", N_("the shots in it now")),
        AMMO._replace(help=N_("its spare shots")),
        _count("range", N_("its range in metres"), least=1),
        _count("reliability", N_("the blocks that it can take")),
        _count("rate", N_("fast blows in one action"), least=1),
        flag("firearm", N_("it is a firearm")),
        flag("shield", N_("it is a shield")),
        flag("reach", N_("it has reach")),
        flag("strong", N_("it can shoot a strong shot")),
        flag("nonlethal", N_("it harms stamina")),
        flag("flat", N_("the body bonus doesn't add to its damage")),
    )


class Remove(Ruling):
    help = N_("Take someone out of the fight.")
    params = (TARGET, Param("reason", "name", N_("why, such as surrendered")))
    rolls = ("save",)


class Start(Ruling):
    help = N_("Start the rounds.")
    rolls = ("initiative",)


class Next(Ruling):
    help = N_("End this turn and start the next.")
    rolls = ("save",)


class Resolve(Ruling):
    help = N_("Play the round that was declared.")
    rolls = ("melee", "dodge", "shot", "save")


class End(Ruling):
    help = N_("Stop the rounds.")
    params = (Param("outcome", "text", N_("how it ended")),)


class Damage(Ruling):
    help = N_("Deal damage. It ignores armour unless it has a location.")
    params = (
        *(TARGET, AMOUNT, BY),
        flag("nonlethal", N_("take it off stamina")),
        Param("location", "location", N_("where it lands, by name or by roll")),
    )
    rolls = ("save",)


class Heal(Ruling):
    help = N_("Give back hit points or stamina, up to full.")
    params = (TARGET, AMOUNT, flag("sta", N_("stamina, not hit points")))


class Set(Ruling):
    help = N_("Change anything on a sheet, or put a machine in a state.")
    takes_skills = True
    params = (
        *(TARGET, *SHEET),
        *(
            Param(name, "choice", N_("a state"), choices=STATES[name])
            for name in COMBATANT_MACHINES
        ),
        Param("held-by", "combatant", N_("who holds them")),
    )


class Effect(Ruling):
    help = N_("Put a spell, poison or talent on someone.")
    params = (
        TARGET,
        Param("name", "name", N_("what to call it")).word(),
        Param("attack", "number", N_("its modifier on attacks")),
        Param("defence", "number", N_("its modifier on defence")),
        _count("damage", N_("hit points lost as each of their turns starts")),
        _count("rounds", N_("how many of their turns it lasts"), least=1),
        BY,
    )


class Cure(Ruling):
    help = N_("End an effect.")
    params = (TARGET, Param("name", "effect", N_("which effect")).word(required=False))


class Check(Ruling):
    help = N_("Roll a skill or a stat against a difficulty.")
    has_actor = True
    params = (Param("skill", "skill", N_("a skill or a stat")).word(), MOD, DIFFICULTY, FORCE)
    rolls = ("roll",)


class Save(Ruling):
    help = N_("Roll a stun save.")
    has_actor = True
    params, rolls = (MOD, FORCE), ("save",)


class Limit(Ruling):
    help = N_("Say how many can fight someone in melee at once.")
    params = (
        TARGET._replace(help=N_("whom, or all"), choices=("all",)),
        _count("most", N_("how many"), least=1).word(),
    )


class Hide(Ruling):
    help = N_("Hide someone from their enemies and from the players.")
    params = (TARGET,)


class Reveal(Ruling):
    help = N_("Bring someone out of hiding.")
    params = (TARGET,)


class Note(Ruling):
    help = N_("Write something down. Players never see it.")
    params = (Param("text", "text", N_("what to write")).word(),)


HOW_FAR = Param(
    "distance", "distance", N_("steps, turn or round"), choices=("turn", "round"), least=1
).word(required=False)


class Undo(Revision):
    help = N_("Go back. Nothing is erased.")
    params = (HOW_FAR,)


class Redo(Revision):
    help = N_("Go forward again after an undo.")
    params = (HOW_FAR,)


class Amend(Revision):
    help = N_("Correct an earlier step, and play the later ones again with the same dice.")
    params = (
        _count("step", N_("which step"), least=1).word(),
        Param("change", "text", N_("options to merge, or a whole command")).word(required=False),
        flag("drop", N_("leave the step out")),
        flag("skip", N_("leave out later steps that are no longer legal")),
    )

    def __str__(self) -> str:
        flags = [f"--{name}" for name in ("drop", "skip") if self.options.get(name)]
        words = [self.verb, str(self.options["step"]), *flags, self.options.get("change")]
        return " ".join(filter(None, [*words, *map(str, self.dice)]))


class Mark(Revision):
    help = N_("Name this point, to come back to it with switch.")
    params = (Param("name", "name", N_("what to call it")).word(),)


class Switch(Revision):
    help = N_("Go to a branch by its number, or to a named point.")
    params = (Param("name", "name", N_("a branch's number or a point's name")).word(),)
