"""Card lists as people save them: CSV and its kin, workbooks, YAML and JSON."""

from tts_builder.tables.card_list import CardList
from tts_builder.tables.reading import TABLE_SUFFIXES, parse_table, read_table
from tts_builder.tables.writing import write_table

__all__ = ["TABLE_SUFFIXES", "CardList", "parse_table", "read_table", "write_table"]
