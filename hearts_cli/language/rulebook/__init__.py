"""General questions on the rules, which a classifier sorts into topics and claims."""
