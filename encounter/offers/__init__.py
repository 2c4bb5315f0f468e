"""What can be done now, and the forms that ask how. Every front end draws on this package."""
