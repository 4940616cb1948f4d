"""The options, the rules record, rulesets, the deal and the pass."""
