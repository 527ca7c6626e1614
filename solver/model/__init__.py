"""The plain data that every layer shares: rules, boards, outcomes and hints."""
