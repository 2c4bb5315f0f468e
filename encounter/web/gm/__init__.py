"""The GM's page: what it shows, and the orders that it sends."""
