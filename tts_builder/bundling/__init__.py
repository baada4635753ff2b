"""Scripts and XML UI with all that they require and include, in the editors' plug-ins' forms."""
