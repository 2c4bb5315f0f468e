"""What people see of a fight. Every front end and export draws on these, so that they agree."""
