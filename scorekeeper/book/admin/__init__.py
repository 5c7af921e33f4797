"""Looking after the database: migrations, backups and checking."""
