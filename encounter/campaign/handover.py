"""Updating the party with the changes that a fight has made to its heroes.

A hand-over is one append to the party's log, which holds both the changes and the record that they
were applied. So it happens whole or not at all, and is never done twice.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import starmap
from typing import Literal, NamedTuple

import attrs

from encounter.campaign.accounts import Account, Share, joining_in
from encounter.campaign.left_changes import net_of
from encounter.campaign.other_rules import converted, converted_difference
from encounter.campaign.party import Party
from encounter.campaign.pending_words import pending_text
from encounter.campaign.retracing import retraced
from encounter.campaign.summary import Part, Summary
from encounter.campaign.wound_sums import since, summed, with_whole_wounds
from encounter.fight.wound_stages import at_present_stages
from encounter.model.lasting import (
    LIFE,
    NAME,
    Difference,
    Lasting,
    between,
    in_sum,
    overtaking,
    patched,
)
from encounter.rules.rulings.carrying import Parcel
from encounter.wording.spelling import fold, same_side

Settlement = Literal["follow", "carry", "leave", "set aside"]


class HeroClaim(NamedTuple):
    """One hero's changes in a fight. `part` is None if an undo or amend removed the hero."""

    member: str
    hero: str
    part: Part | None
    fresh: Difference
    waiting: Difference
    joining: Difference = {}  # noqa: RUF012 (as in `Share`)
    kept: tuple[Difference, ...] = ()  # the sittings that stand, of a hero whose `part` is None
    left: Difference = {}  # noqa: RUF012


@attrs.frozen(eq=False, slots=False)
class Handover:
    """Finds a fight's changes to heroes that the party doesn't have yet, and applies them.

    With `are_namesakes_ours`, a stranger who has a hero's name is taken to be that hero.
    """

    party: Party
    id: str
    fight: Summary
    are_namesakes_ours: bool = False
    inherited: Account | None = None  # for a copied fight, the changes treated as already applied

    @cached_property
    def account(self) -> Account | None:
        return self.party.accounts.get(self.id) or self.inherited

    @cached_property
    def claims(self) -> list[HeroClaim]:
        shares = dict(self.account.shares) if self.account else {}
        parts = (it for it in self.fight.parts if not self._was_never_ours(it))
        here = [self._claim(it, shares.pop(it.member.id, None)) for it in parts]
        return [*filter(None, here), *starmap(self._claim_of_absent, shares.items())]

    def _claim_of_absent(self, member: str, share: Share) -> HeroClaim:
        """Take back all that the fight did to a hero. One with a past of their own stays a hero."""
        hero, sittings, waiting, joining, _applied, left = share
        if not (joining_in(sittings) and self._has_past(hero)):
            fresh, left = net_of(left, since(sittings, ()), {}, self.fight.rules)
            return HeroClaim(member, hero, None, fresh, waiting, left=left)
        kept = (joining,) if joining else sittings
        fresh, left = net_of(left, since(sittings, kept), {}, self.fight.rules)
        return HeroClaim(member, hero, None, summed([waiting, fresh]), {}, joining, kept, left)

    def _has_past(self, hero: str) -> bool:
        return hero in self.party.heroes and self.party.has_past(hero, apart_from=self.id)

    def _was_never_ours(self, part: Part) -> bool:
        """Was this foe never in the party, unless by a step that is now undone or amended?"""
        member, hero = part.member, self.party.heroes.get(part.member.id)
        ours = {self.party.side, *(hero.sides if hero else ())}
        was_ours = any(same_side(it, side) for it in member.sides for side in ours)
        return not (member.came_as_hero or was_ours)

    def _claim(self, part: Part, share: Share | None) -> HeroClaim | None:
        party, member = self.party, part.member
        if share:
            return self._claim_since(part, share)
        hero, joining = member.hero or member.id, joining_in(part.sittings)
        if not joining and (hero in party.ever or hero in party.made_here):
            changes = summed(part.sittings)
            # A hero whom the GM has undone in the party joins it again only by fighting on.
            fights_on = self.fight.round and changes and not member.is_excused
            if hero in party.ever or not fights_on:
                return HeroClaim(member.id, hero, part, changes, {})
        if hero not in party.ever and not same_side(part.sheet.side, party.side):
            return None
        if self.are_namesakes_ours and hero not in party.ever:
            hero = self._living.get(fold(member.first_name), hero)
        known = self._as_in_the_fight(hero) if hero in party.heroes else {}
        return HeroClaim(member.id, hero, part, between(known, part.lasting), {}, joining)

    def _claim_since(self, part: Part, share: Share) -> HeroClaim:
        """What has changed since `share`. A new start for a hero with a past waits for the GM.

        Adding the same name again may be meant as a correction, or may simply leave out the sheet.
        """
        updates = self.party.updates.get(self.id, ())
        share, back = retraced(updates, part.member.id, self.fight) or (share, {})
        (hero, old, waiting, joining, _applied, left), new = share, part.sittings
        fresh = since(old, new)
        if joining and joining_in(new) and self._has_past(hero):
            waiting, fresh = summed([waiting, since(old[:1], new[:1])]), since(old[1:], new[1:])
        else:
            joining = joining_in(new)
        fresh, left = net_of(left, fresh, part.lasting, self.fight.rules)
        fresh = summed([back, fresh])
        return HeroClaim(part.member.id, hero, part, fresh, waiting, joining, left=left)

    @cached_property
    def _living(self) -> dict[str, str]:
        return {fold(name): hero for name, hero in self.party.living.items()}

    def _as_in_the_fight(self, hero: str) -> Lasting:
        return converted(self.party.sheet(hero), self.party.log.rules, self.fight.rules)

    @property
    def is_foreign(self) -> bool:
        """Is the fight from outside the campaign, with none of the party's heroes in it?"""
        return not (self.account or any(it.hero in self.party.ever for it in self.claims))

    @property
    def namesakes(self) -> list[Part]:
        """In a fight from outside the campaign, those who have the name of a living hero."""
        parts = (it.part for it in self.claims if it.part) if self.is_foreign else ()
        return [part for part in parts if fold(part.member.first_name) in self._living]

    @property
    def is_news(self) -> bool:
        """Has the fight changed a hero, or ended, since the party was last updated from it?"""
        has_just_ended = self.fight.ended and not (self.account and self.account.has_ended)
        return self.has_fresh or (has_just_ended and bool(self.claims))

    @property
    def has_fresh(self) -> bool:
        return any(self._parcel(it, it.fresh) for it in self.claims)

    @property
    def _has_no_new_record(self) -> bool:
        """True also if the GM undid applying the fight's changes, or the file is an older copy."""
        return self.fight.record <= self.party.newest.get(self.id, -1)

    @property
    def has_reversed_left(self) -> bool:
        """Has the fight itself taken back something that the GM left, since the last update?"""
        if not self.account or self._has_no_new_record:
            return False
        shares = self.account.shares
        return any(it.left != shares[it.member].left for it in self.claims if it.member in shares)

    @property
    def is_only_prepared(self) -> bool:
        """Is the fight unplayed, with no hero changed? If so, its allies don't join the party."""
        touches_heroes = any(it.fresh for it in self.claims if it.hero in self.party.ever)
        return not (self.is_foreign or self.fight.played or self.account or touches_heroes)

    def follows(self, laid_at: int | None) -> bool:
        """Should the fight's changes be applied to the party without asking the GM?

        `laid_at` is the log's last record number when the GM opened it, or None if it isn't open.
        """
        fight, account = self.fight, self.account
        shares = account.shares.values() if account else ()
        if self._has_no_new_record:
            return False
        if account and account.has_ended and any(it.left or it.waiting for it in shares):
            return False  # what follows may only make up for what the GM has left or put off
        if laid_at is not None:
            if any(part.member.joined <= laid_at for part in self.namesakes):
                return False
            went_on = not account or not account.head or account.head in fight.line
            is_played_here = fight.record > laid_at
            if went_on and (is_played_here or not fight.ended):
                return True
            if is_played_here and account and not account.has_ended:
                return True
        return not self.is_foreign and self._is_latest

    @cached_property
    def _is_latest(self) -> bool:
        """Have the fight's heroes done nothing else since this fight?"""
        if self.account:
            return self.party.is_latest(self.account)
        return all(
            between(it.part.member.sat_down, self._as_in_the_fight(it.hero)).keys() <= {NAME}
            for it in self.claims
            if it.part and it.hero in self.party.heroes
        )

    def make(self, choice: Settlement) -> None:
        """Settle the fight's changes to heroes as `choice` says, in one write to the party's log.

        `follow` applies the new changes, and `carry` also those that were waiting for the GM.
        `leave` discards the changes, and `set aside` keeps them for the GM to decide.
        """
        parcels: list[Parcel] = []
        shares, own = {}, self.party.accounts.get(self.id)
        has_ended = bool(self.account and self.account.has_ended)
        for claim in self.claims:
            taken, waiting = self._split(claim, choice)
            parcel = self._parcel(claim, taken)
            parcels += filter(None, [parcel])
            sittings = claim.part.sittings if claim.part else claim.kept
            joining = claim.joining if waiting else joining_in(sittings)
            left = claim.left
            if choice == "leave" and has_ended:  # an unfinished fight takes the party's sheets
                left = summed([left, claim.waiting, claim.fresh])
            share = Share(claim.hero, sittings, waiting, joining, self._effect_of(parcel), left)
            known = own and own.shares.get(claim.member)
            if not (known and known._replace(applied={}) == share):
                shares[claim.member] = share
        is_latest = self._is_latest or (choice == "follow" and not has_ended)
        account = account_of(self.id, self.fight, shares, is_latest=is_latest)
        account = attrs.evolve(account, has_ended=has_ended or self.fight.ended)
        cause = _CAUSES[choice]
        self.party.write(self.party.carrying(cause, self.fight.title, parcels, [account]))

    def _effect_of(self, parcel: Parcel | None) -> Difference:
        """What a parcel does to the hero's sheet in the party."""
        if not parcel:
            return {}
        now = self.party.sheet(parcel.hero) if parcel.hero in self.party.heroes else {}
        is_erased = parcel.difference.get(NAME, ("", ""))[1] is None
        return with_whole_wounds(now, {} if is_erased else patched(now, parcel.difference))

    def _split(self, claim: HeroClaim, choice: Settlement) -> tuple[Difference, Difference]:
        """Split a hero's changes into those to apply to the party now and those that wait."""
        whole = summed([claim.waiting, claim.fresh])
        if choice == "follow" and (claim.hero in self.party.heroes or not claim.waiting):
            return overtaking(claim.waiting, claim.fresh)
        return whole if choice == "carry" else {}, {} if choice in ("carry", "leave") else whole

    def _parcel(self, claim: HeroClaim, difference: Difference) -> Parcel | None:
        hero, rules = self.party.heroes.get(claim.hero), self.fight.rules
        old_name, new_name = difference.get(NAME, ("", ""))
        if (old_name is None) != (hero is None):
            return None
        if difference.get(LIFE, ("", ""))[0] == "dead" and self._stays_dead(claim):
            difference = {path: pair for path, pair in difference.items() if path != LIFE}
        if hero:
            now, then = self.party.sheet(claim.hero), claim.part.lasting if claim.part else {}
            difference = at_present_stages(difference, now, then, rules, is_over=self.fight.ended)
        difference = converted_difference(difference, rules, self.party.log.rules)
        name = hero.name if hero else str(new_name)
        return Parcel(claim.hero, name, difference) if difference else None

    def _stays_dead(self, claim: HeroClaim) -> bool:
        """Did the hero also die outside this fight, so that undoing the death here can't help?"""
        member = self.party.heroes.get(claim.hero)
        if not member or (claim.part and _life_change(claim.part.sittings)[0] == "dead"):
            return False
        accounts = self.party.accounts.values()
        others = (it for it in accounts if it.id != self.id and it.step >= member.died)
        shares = (
            share for it in others for share in it.shares.values() if share.hero == claim.hero
        )
        return member.has_died_here or any(_life_change(it.sittings)[1] == "dead" for it in shares)

    @property
    def text(self) -> str:
        """The changes that wait for the GM's decision, in words. Empty if there are none."""
        parcels = (self._parcel(it, summed([it.waiting, it.fresh])) for it in self.claims)
        return pending_text(self.party, self.fight.title, [*filter(None, parcels)])


_CAUSES: dict[Settlement, Literal["fight", "left", "waits"]] = {
    "follow": "fight",
    "carry": "fight",
    "leave": "left",
    "set aside": "waits",
}


def _life_change(sittings: Iterable[Difference]) -> tuple[object, object]:
    return in_sum(sittings).get(LIFE, (None, None))


def account_of(key: str, fight: Summary, shares: dict[str, Share], *, is_latest: bool) -> Account:
    head = fight.line[-1] if fight.line else 0
    log = fight.fight, fight.file, fight.record, fight.size, head
    return Account(key, *log, fight.ended, is_latest, shares)
