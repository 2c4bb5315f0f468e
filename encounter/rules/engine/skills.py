"""B2: the skills that someone can roll, and finding one by a word."""

from encounter.rulebook import Rules
from encounter.rules.engine.names import pick
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.stats import stats_in
from encounter.wording.language import _


def skills_of(fighter: Fighter) -> list[str]:
    """The rules' skills, their own, and any that a weapon names."""
    rules = fighter.scene.rules
    weapons = (*rules.weapons.values(), *fighter.weapons.values())
    return list(
        dict.fromkeys([*rules.skills, *fighter.skills, *(w.skill for w in weapons if w.skill)])
    )


def spelt_as_in_rules(rules: Rules, skill: str) -> str:
    """`first-aid` is `firstaid`, where the rules have that."""
    joined = skill.replace("-", "").replace(" ", "")
    return joined if skill not in rules.skills and joined in rules.skills else skill


def skill_named(fighter: Fighter, word: str) -> str:
    """A skill or a stat of theirs."""
    rules = fighter.scene.rules
    return _pick(rules, word, [*skills_of(fighter), *stats_in(rules)])


def anyones_skill(scene: Scene, word: str, *others: str) -> str:
    """A skill or a stat of anyone's, or one of these other words."""
    rules = scene.rules
    known = [*others, *rules.skills, *stats_in(rules)]
    if word not in known:
        known += (skill for one in scene.everyone() for skill in one.skills)
    return _pick(rules, word, known)


def _pick(rules: Rules, word: str, known: list[str]) -> str:
    word = word if word in known else spelt_as_in_rules(rules, word)
    return pick(word, dict.fromkeys(known), "no-skill", _("There is no skill '{name}'."))
