"""Backups: a zip file of every table, which restores into SQLite or PostgreSQL.

A backup records which migrations its data had seen, and both directions use the models as they
were at that point. So a backup can be taken before an upgrade, and opens in every later release.
"""
