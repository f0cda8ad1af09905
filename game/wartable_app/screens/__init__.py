"""The screens that serve every ruleset."""
