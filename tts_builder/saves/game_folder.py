"""Where Tabletop Simulator keeps its saves."""

import sys
from pathlib import Path

from tts_builder.diagnostics import InputError, listed

_NAME = "Tabletop Simulator"
_STEAM_APP = "286160"


def candidate_folders(platform: str, home: Path, documents: Path) -> list[Path]:
    if platform == "win32":
        places = (documents, home / "Documents", home / "OneDrive" / "Documents")
        return list(dict.fromkeys(place / "My Games" / _NAME for place in places))
    if platform == "darwin":
        return [home / "Library" / _NAME]
    homes = (home, home / "snap/steam/common", home / ".var/app/com.valvesoftware.Steam")
    proton = f".local/share/Steam/steamapps/compatdata/{_STEAM_APP}/pfx/drive_c/users/steamuser"
    return [
        *(base / ".local/share" / _NAME for base in homes),
        home / proton / "Documents/My Games" / _NAME,
    ]


def usual_folders() -> list[Path]:
    import platformdirs

    return candidate_folders(sys.platform, Path.home(), platformdirs.user_documents_path())


def find_game_folder(chosen: Path | None) -> Path:
    if chosen:
        folder = chosen.absolute()
        return folder.parent if folder.name == "Saves" else folder
    folders = usual_folders()
    if found := next((folder for folder in folders if folder.is_dir()), None):
        return found
    raise InputError(
        f"found no folder of Tabletop Simulator at {listed(folders, 'or')}",
        None,
        "start TTS once, or name the folder that holds its Saves with --tts-dir",
    )
