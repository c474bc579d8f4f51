"""Checks a report: verify, recompute, reconcile and sample."""
