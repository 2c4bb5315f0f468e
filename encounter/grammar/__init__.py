"""The command language: what a command is, and how a line spells one."""
