"""A line of monthly reports: setting it up, closing a month, and verifying them all."""
