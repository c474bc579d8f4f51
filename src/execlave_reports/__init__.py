"""Signed, checkable reports from the exports of AI-agent governance platforms."""

__version__ = "0.1.0"
