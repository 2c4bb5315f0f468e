"""A campaign: a plain folder of logs and rosters, and what they add up to."""
