"""Shooting, fighting, the attack sequence and damage."""
