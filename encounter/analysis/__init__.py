"""Numbers about a fight: exact odds, simulated outcomes and statistics."""
