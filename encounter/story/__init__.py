"""An event, its parts, and the sentences that tell it."""
