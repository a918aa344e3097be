"""Games in and out: backups, spreadsheets and pages."""
