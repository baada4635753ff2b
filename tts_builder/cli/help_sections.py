"""Keeps the options for a lone table apart from a command's own, in its help."""

import click


class LoneOption(click.Option):
    """An option that stands in for a key of the game file, when there is none."""


class SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                is_lone = isinstance(parameter, LoneOption)
                title = (
                    "Options for a table or folder without a game file" if is_lone else "Options"
                )
                sections.setdefault(title, []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)
