"""Each fact of a combatant either goes with a hero to the next fight, or is known not to."""

import attrs

from encounter.model.lasting import LASTING_FIELDS
from encounter.model.state import Combatant

OF_ONE_FIGHT = """
    hero seat side hidden unshown was_seen x_dm y_dm z_dm posture hold breath attention activity
    wits staggered evading surprised readied held_by aim aim_range ignores_all heeds ignores
    contacts aimed_by holds ranges limit initiative declared tentative initiative_die
    initiative_kept tiebreak passed_in delayed readied_blows struck idle stance_used freely_used
    defended_in channelled channelled_in steady stray stun_held winded death_saves
"""


def test_each_fact_outlasts_a_fight_or_is_known_not_to():
    fields = attrs.fields_dict(Combatant).keys()
    assert fields - set(OF_ONE_FIGHT.split()) == LASTING_FIELDS, "list a new fact in one of the two"
