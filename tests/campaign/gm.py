"""A campaign driven as its pages drive it, with fights known by their titles."""

from encounter.campaign.campaign import Campaign
from encounter.campaign.preparing import invite
from encounter.commands import parse


class Gm:
    def __init__(self, root):
        self.root, self.campaign = root, Campaign(root)

    def restart(self):
        self.campaign = Campaign(self.root)

    @property
    def heroes(self):
        return self.campaign.party().log.state.combatants

    @property
    def pending(self):
        return {it.title: it.text for it in self.campaign.update()[2]}

    def id(self, title):
        chronicle = self.campaign.archive.chronicle()
        return chronicle.ids[chronicle.by_file[f"{title}.msgpack"]]

    def on_party(self, *lines):
        for line in lines:
            party = self.campaign.party()
            with party.log:
                party.log.do(party.adapted(parse(line)))
        self.campaign.update()

    def prepare(self, title, *lines, party=None, rules=None):
        fight = self.campaign.archive.new_fight(rules or self.campaign.usual_rules())
        heroes = self.campaign.party()
        invite(fight, heroes, tuple(heroes.living if party is None else party))
        fight.run(lines)
        self.campaign.keep(fight, title)

    def open(self, title):
        return self.campaign.archive.open(f"{title}.msgpack")

    def shell(self, title, *lines):
        """Write to a fight as another program would, and give its combatants."""
        with self.open(title) as fight:
            for line in lines:
                fight.run(["start"] * (line == "end" and not fight.state.round) + [line])
            return fight.state.combatants

    def play(self, title, *lines, **how):
        """Put a fight on the table, preparing it if it is new, and play these lines."""
        if not (self.root / f"{title}.msgpack").exists():
            self.prepare(title, "add Thug side=gang", **how)
        self.campaign.put_on_table(f"{title}.msgpack")
        return self.shell(title, *lines)

    def settle(self, title, carry=True, **how):
        self.campaign.settle(self.id(title), carry=carry, **how)
