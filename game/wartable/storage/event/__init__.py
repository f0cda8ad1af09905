"""Events on disk, teams from a spreadsheet, and pages and spreadsheets to hand out."""
