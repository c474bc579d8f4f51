"""Files to rows. Every format becomes a table of text, which one staging query types and checks."""
