"""A whole build, from a loaded project to the output folder."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.assemble import Blueprint, assemble
from tts_builder.building.contents import AssetContents
from tts_builder.building.integrity import verify
from tts_builder.building.kept_rulebook import with_kept_rulebook
from tts_builder.building.options import Build, BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.building.textures import TextureMaker
from tts_builder.diagnostics import Report, counted
from tts_builder.loading.project import Project
from tts_builder.save_writer.assets import Asset, Blob, Texture
from tts_builder.saves.cloud_record import read_cloud_record
from tts_builder.saves.hosts import base_url_problem
from tts_builder.saves.urls import local_url
from tts_builder.storage.atomic import json_bytes
from tts_builder.storage.ledger import add_asset
from tts_builder.work import Progress

# Half of a 4 GB graphics card: the game and the system need the rest.
MAX_TEXTURE_BYTES = 2 * 2**30


class MadeAssets(NamedTuple):
    names: dict[Asset, str]
    thumbnail: bytes
    drawn: int
    contents: AssetContents


def make_assets(
    project: Project,
    blueprint: Blueprint,
    options: BuildOptions,
    output: OutputFolder,
    progress: Progress,
) -> MadeAssets:
    """Write every asset into `output`, which the caller has in use."""
    names: dict[Asset, str] = {}
    contents = AssetContents(project)
    caches, thumbnail, drawn = [], b"", 0
    for number, edition in enumerate(project.editions):
        # One at a time, as each holds the pictures and the words that it has drawn.
        maker = TextureMaker(project, edition, options, output)
        assets = blueprint.assets(number)
        textures = [asset for asset in assets if isinstance(asset, Texture)]
        made = maker.make(textures, progress, with_thumbnail=number == 0)
        names.update(made.items())
        blobs = (asset for asset in assets if isinstance(asset, Blob))
        names.update((one, add_asset(output.assets, one.data, one.suffix).name) for one in blobs)
        contents.add(maker.edition, {asset: names[asset] for asset in assets})
        caches.append(maker.cache)
        drawn += maker.drawn
        if number == 0:
            thumbnail = maker.thumbnail
            _warn_of_texture_memory({names[one]: one for one in textures}.values(), project.report)
    for cache in caches:
        cache.store()
    return MadeAssets(names, thumbnail, drawn, contents)


def build_project(
    project: Project, options: BuildOptions, output: OutputFolder, progress: Progress
) -> Build:
    """Build into `output`, which the caller has in use."""
    blueprint = with_kept_rulebook(assemble(project, options), project, options, output)
    made = make_assets(project, blueprint, options, output, progress)
    urls = asset_urls(project, made, options, output)
    save = blueprint.with_urls(lambda asset: urls[made.names[asset]])
    kept = blueprint.foreign_urls() if project.definition.base else None
    verify(save, {url: output.assets / name for name, url in urls.items()}, kept)
    project.report.stop_if_errors()
    path = output.save_of(options.output_name(project.game.id))
    output.commit(path, json_bytes(save), made.thumbnail, urls)
    items = (item for item in project.game.items() if options.component in (None, item.component))
    return Build(
        save=path,
        thumbnail=path.with_suffix(".png"),
        assets=tuple(output.assets / name for name in urls),
        pieces=sum(item.count for item in items),
        drawn=made.drawn,
        source=project.source.path,
    )


def asset_urls(
    project: Project, made: MadeAssets, options: BuildOptions, output: OutputFolder
) -> dict[str, str]:
    """Return the URL for each asset's file name: under the base URL, on the Cloud, or local."""
    report, names = project.report, dict.fromkeys(made.names.values())
    if options.base_url:
        if problem := base_url_problem(options.base_url):
            report.warning(f"{problem[0]}: {options.base_url}", None, problem[1])
        return {name: f"{options.base_url.rstrip('/')}/{name}" for name in names}
    record = read_cloud_record(project.source, project.files)
    twins = record.twins(names, made.contents.of)
    cloud = record.urls | {name: record.urls[twin] for name, twin in twins.items()}
    urls = {name: cloud.get(name) or local_url(output.assets / name) for name in names}
    if local := urls.keys() - cloud.keys():
        warn_of_odd_folder(output.assets, report)
        if cloud:
            report.note(
                f"not on Steam Cloud yet, so seen only on this machine: {len(local):,} of"
                f" {counted(len(urls), 'asset')}",
                None,
                "install the game, use Upload All and save, then run `tts-builder cloud`",
            )
    return urls


def warn_of_odd_folder(folder: Path, report: Report) -> None:
    if odd := re.search(r"[^ -~]|[%#{}]", str(folder)):
        report.warning(
            f'TTS may not load local files from {folder}, whose name holds "{odd[0]}"',
            None,
            "if images do not show in TTS, use a folder with a plain name",
        )


def _warn_of_texture_memory(textures: Iterable[Texture], report: Report) -> None:
    # Four bytes a pixel, and a third more for mipmaps.
    needed = sum(texture.width * texture.height for texture in textures) * 16 // 3
    if needed > MAX_TEXTURE_BYTES:
        report.warning(
            f"this mod needs about {needed / 2**30:.1f} GB of texture memory",
            None,
            "many players' machines have less to spare: halving --dpi needs a quarter of it",
        )
