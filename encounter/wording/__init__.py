"""Words: the reader's language, forgiving spelling, and the sentences that tell an event."""
