"""The log: frames on disk, the records in them, and the history that they make."""
