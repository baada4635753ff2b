"""Copying a build into TTS's folder, without ever replacing a file that we did not write."""

import itertools
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from tts_builder.building.options import Build
from tts_builder.building.pipeline import warn_of_odd_folder
from tts_builder.building.thumbnail import SIDE_PX, thumbnail_bytes
from tts_builder.diagnostics import Report
from tts_builder.publishing.showcase import table_square
from tts_builder.saves.identity import key_of
from tts_builder.saves.reading import SaveObject, read_save, walk
from tts_builder.saves.stamp import SAVED_OBJECT_NOTE, find_stamp
from tts_builder.saves.urls import local_url, replace_urls
from tts_builder.storage.atomic import json_bytes, read_json, remove_litter, taking_turns
from tts_builder.storage.ledger import Ledger, add_asset
from tts_builder.storage.names import safe_file_name


class Installation:
    def __init__(self, tts_folder: Path, report: Report) -> None:
        self.root, self.report = tts_folder, report
        # Players link their Saves to other drives.
        self.ledger = Ledger(tts_folder, "tts-builder/installed.json", follows_links=True)

    def add_assets(self, save: SaveObject, assets: Mapping[str, Path]) -> None:
        """Copy the files that `assets` gives for the save's URLs, and point it at the copies."""
        folder = self.root / "tts-builder" / "assets"
        warn_of_odd_folder(folder, self.report)
        remove_litter(folder)

        def copied(url: str) -> str:
            if url not in assets:
                return url
            problem = "{} is not the file that its name stands for"
            self.ledger.claim([folder / assets[url].name], problem, "remove it, and install again")
            return local_url(add_asset(folder, assets[url].read_bytes(), assets[url].suffix))

        replace_urls(save, copied)

    def add_save(
        self, folder: str, name: str, save: SaveObject, thumbnail: bytes, game: Path
    ) -> Path:
        """Write the save under `name`, or under the next name that is free or is this game's."""
        record = self.root / "tts-builder" / "games.json"
        games = read_json(record)  # The source of each save.

        def is_ours(path: Path) -> bool:
            return self.ledger.is_free(path) and self.ledger.is_free(path.with_suffix(".png"))

        def is_anothers(path: Path) -> bool:
            source = games.get(f"{folder}/{path.name}")
            if source == str(game) or not path.exists():
                return False
            is_still_there = bool(source and Path(str(source)).exists())
            return is_still_there or _has_other_pieces(read_json(path), save)

        names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
        paths = (self.root / folder / f"{candidate}.json" for candidate in names)
        path = next(path for path in paths if is_ours(path) and not is_anothers(path))
        if path.stem != name:
            is_other_game = is_ours(path.with_stem(name))
            why = "is another game" if is_other_game else "is not as tts-builder wrote it"
            self.report.note(f"left {name} in {path.parent} alone: it {why}")
        self.ledger.write({path: json_bytes(save), path.with_suffix(".png"): thumbnail})
        games[f"{folder}/{path.name}"] = str(game)
        Ledger(record.parent, None, record.__eq__).write({record: json_bytes(games, indent=1)})
        return path


def _has_other_pieces(old: SaveObject, new: SaveObject) -> bool:
    """Tell another game from this one, where its source has moved or was not recorded."""
    before, after = ({key_of(thing) for thing, _ in walk(save)} - {None} for save in (old, new))
    return 2 * len(before & after) < len(before)


def install(build: Build, tts_folder: Path, language: str | None, report: Report) -> Path:
    """Install a held build, with its set-up table as the thumbnail if that shows more."""
    table = table_square(build.save, SIDE_PX)
    thumbnail = thumbnail_bytes(table) if table else build.thumbnail.read_bytes()
    save = read_save(build.save)
    # The game's menu sorts by these. A build has no clock, so that its bytes stay the same.
    now = datetime.now()
    day, hour = f"{now.month}/{now.day}/{now.year}", now.hour % 12 or 12
    date = f"{day} {hour}:{now:%M:%S} {'AM' if now.hour < 12 else 'PM'}"
    save |= {"EpochTime": int(now.timestamp()), "Date": date}
    if language and (stamp := find_stamp(save, str(build.save))):
        language = stamp["language"]  # As the game spells it.
    name = safe_file_name(f"{build.save.stem}-{language}" if language else build.save.stem)
    folder = "Saves/Saved Objects" if save.get("Note") == SAVED_OBJECT_NOTE else "Saves"
    with taking_turns(tts_folder):
        installation = Installation(tts_folder, report)
        installation.add_assets(save, {local_url(path): path for path in build.assets})
        return installation.add_save(folder, name, save, thumbnail, build.source)
