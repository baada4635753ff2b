# The manual as a site: `.venv/bin/mkdocs serve`. Pages are named from the repository's root.
site_name: tts_builder
site_dir: dist/site
use_directory_urls: false  # So that it can be read from a folder. Searching needs a server.
plugins: [search]
hooks: [.ci/mkdocs_hooks.py]
watch: [README.md, CHANGELOG.md, CONTRIBUTING.md]

theme:
  name: material
  font: false  # The site loads nothing from elsewhere.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight, toc.integrate]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: indigo}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: indigo}

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: README.md
  - Learn:
      - docs/tutorial.md
      - docs/designing.md
      - docs/playing.md
      - Cookbook:
          - docs/cookbook/README.md
          - docs/cookbook/hex-island.md
          - docs/cookbook/tiered-market.md
          - docs/cookbook/kingdom-piles.md
          - docs/cookbook/ages-by-player-count.md
          - docs/cookbook/seeded-epidemic-deck.md
          - docs/cookbook/word-grid.md
          - docs/cookbook/hidden-roles.md
          - docs/cookbook/faction-draft.md
          - docs/cookbook/tile-draft.md
      - docs/glossary.md
  - Pieces:
      - docs/format.md
      - docs/tables.md
      - docs/lone-decks.md
      - docs/layouts.md
      - docs/svg-layouts.md
      - docs/templates.md
      - docs/text.md
      - docs/icons.md
      - docs/translation.md
  - The table:
      - docs/setup.md
      - docs/play.md
      - docs/scripts.md
      - docs/importing.md
  - Trying it:
      - docs/preview.md
      - docs/preflight.md
      - docs/simulate.md
      - docs/first-load.md
  - Sharing it:
      - docs/printing.md
      - docs/rulebook.md
      - docs/publishing.md
      - docs/errata.md
  - The two games:
      - docs/ruinous.md
      - docs/reef.md
      - docs/own-copy.md
  - Reference:
      - docs/commands.md
      - docs/python.md
      - docs/speed.md
      - docs/licences.md
  - The project:
      - CHANGELOG.md
      - docs/upgrading.md
      - CONTRIBUTING.md
      - docs/architecture.md
