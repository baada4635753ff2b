"""Card lists as people save them: CSV and its kin, workbooks, YAML and JSON."""
