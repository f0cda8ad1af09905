"""The fantasy battle's share of the practice tools."""
