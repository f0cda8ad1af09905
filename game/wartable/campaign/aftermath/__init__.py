"""The post-battle sequence."""
