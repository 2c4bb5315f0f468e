"""B11, B12, O5: the GM's last word. Each ruling keeps the machines consistent."""

from encounter.commands import Command
from encounter.errors import Refused, try_this
from encounter.grammar import table
from encounter.grammar.params import ALL
from encounter.grammar.translation import translated
from encounter.model.machines import route
from encounter.model.state import STATS
from encounter.rules.engine.attempt import location_named, rule
from encounter.rules.engine.checks import plan_check, roll_check, roll_save
from encounter.rules.engine.damage import Wound, through_armour
from encounter.rules.engine.harm import (
    aftermath,
    come_round,
    fall,
    regain_stamina,
    revive,
    stun,
    suffer,
)
from encounter.rules.engine.names import pick
from encounter.rules.engine.relations import attend, end_hold, settle, take_hold
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.upkeep import end_effect
from encounter.rules.rulings.sheets import Options, follow_pools, side_named, skills_of, write_sheet
from encounter.story.parts import Planned
from encounter.wording.language import _, term
from encounter.wording.spelling import fold


@rule(table.Damage)
def damage(scene: Scene, command: Command) -> None:
    """It ignores armour unless it has a location."""
    options, target = command.options, scene[command.options["target"]]
    hurt, location = Wound(options["amount"], 0), None
    if "location" in options:
        location = location_named(scene, options["location"])
        hurt = through_armour(scene.rules, options["amount"], target, location)
    lethal = not options.get("nonlethal")
    suffer(target, hurt, "damage", options.get("by"), lethal=lethal, location=location)
    aftermath(scene)


@rule(table.Heal)
def heal(scene: Scene, command: Command) -> None:
    """B6: it stops at full, and above 0 it brings the dying back."""
    target, amount = scene[command.options["target"]], command.options["amount"]
    if target.life == "dead":
        hint = try_this(translated(table.Set(target.name, life="alive")))
        raise Refused("target-dead", _("{other} is dead.", other=target.name), hint)
    if command.options.get("sta"):
        regain_stamina(target, amount)
        return
    gained = max(min(amount, target.max_hp - target.hp), 0)
    target.set("hp", target.hp + gained)
    target.say("heals", number=gained)
    if target.hp > 0:
        revive(target)


@rule(table.Set)
def adjust(scene: Scene, command: Command) -> None:
    options, target = dict(command.options), scene[command.options["target"]]
    if len(options) == 1:
        raise Refused(
            "syntax", _("Say what to set."), try_this(f"{translated(command)} {term('hp')}=10")
        )
    if "side" in options:
        options["side"] = side_named(scene, options["side"])
    write_sheet(target, options, command)
    follow_pools(target, options)
    _set_condition(target, options)
    _set_hold(target, options)
    if "attention" in options:
        _set_attention(target, options["attention"])
    if "activity" in options:
        _move_to(target, "activity", options["activity"])
    for key, value in options.items():
        if key != "target" and (key, value) not in _told(target):
            target.say("set", what=key, detail=_spelt(value))


def _told(target: Fighter) -> list[tuple[str, object]]:
    """Machines that moved in this event: their triggers tell it better."""
    quiet = ("attention", "activity")
    moved = [change for change in target.scene.changes if change.trigger]
    return [(path[-1], new) for path, _old, new, _trigger in moved if path[-1] not in quiet]


def _spelt(value: object) -> str:
    if not isinstance(value, tuple):
        return str(value)
    parts = [one if isinstance(one, str) else f"{one[0]} {one[1]}".strip() for one in value]
    return ", ".join(parts)[:200]


def _move_to(target: Fighter, machine: str, state: str) -> None:
    for trigger in route(machine, getattr(target, machine), state):
        target.fire(trigger)


def _set_condition(target: Fighter, options: Options) -> None:
    if life := options.get("life"):
        if life == "alive":
            target.set("hp", max(target.hp, 1))
            revive(target)
        else:
            target.set("hp", min(target.hp, 0))
            _move_to(target, "life", life)
            target.fire("fall")
    if wits := options.get("wits"):
        _move_to(target, "wits", wits)
        if wits == "unconscious":
            fall(target, "faint")
        elif wits == "clear":
            target.set("winded", False)
    if options.get("posture") == "standing" and target.out:
        raise Refused("helpless", _("{who} is in no state to stand.", who=target.name))
    if "posture" in options:
        _move_to(target, "posture", options["posture"])
    if life or wits or "hp" in options:
        settle(target)


def _set_hold(target: Fighter, options: Options) -> None:
    hold, holder = options.get("hold"), options.get("held-by")
    if holder and holder != target.held_by:
        _hand_over(target, target.scene[holder])
    if hold == "free":
        end_hold(target)
    elif (hold or options.get("breath") == "choking") and not target.held_by:
        message = _("No one is holding {who}.", who=target.name)
        raise Refused("not-held", message, _("Say who does, with held-by=."))
    elif hold and hold != target.hold:
        _move_to(target, "hold", hold)
        settle(target)
    if "breath" in options and target.held_by:
        _move_to(target, "breath", options["breath"])


def _hand_over(target: Fighter, holder: Fighter) -> None:
    unable = holder is target or holder.helpless or holder.holding or holder.held_by == target.name
    if unable or target.fallen:
        message = _("{who} can't hold {other} now.", who=holder.name, other=target.name)
        raise Refused("cannot-hold", message)
    end_hold(target)
    take_hold(holder, target)


def _set_attention(target: Fighter, state: str) -> None:
    if state == target.attention:
        return
    if state == "focused":
        raise Refused(
            "no-focus", _("A focus needs someone to focus on."), try_this(_("focus NAME"))
        )
    attend(target, ignore_all=state == "ignoring")


@rule(table.Effect)
def effect(scene: Scene, command: Command) -> None:
    """B12: a second effect of the same name replaces the first."""
    options, target = command.options, scene[command.options["target"]]
    name = next((n for n in target.effects if fold(n) == fold(options["name"])), options["name"])
    for key in ("attack", "defence", "damage"):
        target.put("effects", name, key, value=options.get(key, 0))
    for key in ("rounds", "by"):
        target.put("effects", name, key, value=options.get(key))
    target.say("effect", detail=name)


@rule(table.Cure)
def cure(scene: Scene, command: Command) -> None:
    target = scene[command.options["target"]]
    if not target.effects:
        raise Refused("no-effect", _("{who} is under no effect.", who=target.name))
    missing = _("{who} has no '{name}'.", who=target.name, name="{name}")
    end_effect(target, pick(command.options.get("name", ""), target.effects, "no-effect", missing))


def plan_skill_check(scene: Scene, command: Command) -> Planned:
    actor, options = scene[command.actor or ""], command.options
    known = [*skills_of(actor), *STATS]
    skill = pick(options["skill"], known, "no-skill", _("There is no skill '{name}'."))
    named = [weapon for weapon in actor.weapons.values() if weapon.skill == skill]
    stat = ("dex" if named[0].shots else "ref") if named else None
    difficulty = options.get("difficulty", scene.rules.check.difficulty)
    given = [*options.get("mod", ())]
    return plan_check(actor, "skill", skill, given, difficulty=difficulty, stat=stat)


@rule(table.Check)
def check(scene: Scene, command: Command) -> None:
    actor, planned = scene[command.actor or ""], plan_skill_check(scene, command)
    scene.success = roll_check(actor, planned, "roll") > (planned.difficulty or 0)
    actor.say("passes" if scene.success else "fails", what=planned.skill)


@rule(table.Save)
def save(scene: Scene, command: Command) -> None:
    """B8: failure stuns, and success brings round whoever can come round."""
    actor = scene[command.actor or ""]
    if actor.life == "dead":
        raise Refused("target-dead", _("{other} is dead.", other=actor.name))
    if (None, "roll") in scene.dice.typed:  # the only die here, by either name
        scene.dice.typed.setdefault((None, "save"), scene.dice.typed.pop((None, "roll")))
    scene.success = roll_save(actor, command.options.get("mod", ()))
    if scene.success:
        come_round(actor)
    else:
        stun(actor)


@rule(table.Limit)
def limit(scene: Scene, command: Command) -> None:
    """O5: `limit all` replaces any one combatant's own limit."""
    name, most = command.options["target"], command.options["most"]
    if name != ALL:
        scene[name].set("limit", most)
        scene[name].say("limit", number=most)
        return
    for one in scene.everyone():
        if one.limit:
            scene[one.name].set("limit", None)
    scene.set("limit", most)
    scene.say("limit-all", number=most)


@rule(table.Hide)
def hide(scene: Scene, command: Command) -> None:
    _set_hidden(scene[command.options["target"]], "hides", hidden=True)


@rule(table.Reveal)
def reveal(scene: Scene, command: Command) -> None:
    _set_hidden(scene[command.options["target"]], "revealed", hidden=False)


def _set_hidden(target: Fighter, remark: str, *, hidden: bool) -> None:
    if target.hidden == hidden:
        message = _("{who} is already hidden.") if hidden else _("{who} isn't hidden.")
        raise Refused("already", message.format(who=target.name))
    target.set("hidden", hidden)
    target.say(remark)


@rule(table.Note)
def note(scene: Scene, command: Command) -> None:
    scene.say("note", detail=command.options["text"])
