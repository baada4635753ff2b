# A tag such as v1.2.0 runs every check, and drafts a release with the wheel, the source and the manual.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Compare the tag with the version, and take its notes from the changelog
        run: |
          version=${GITHUB_REF_NAME#v}
          if ! grep -qxF "__version__ = \"$version\"" tts_builder/version.py; then
            echo "::error::tts_builder/version.py does not say $version"
            exit 1
          fi
          mkdir -p dist/release
          awk -v version="$version" '/^## /{on = $2 == version; next} on' CHANGELOG.md >dist/release/notes.md
          if [ ! -s dist/release/notes.md ]; then
            echo "::error::CHANGELOG.md has no section $version"
            exit 1
          fi
      - run: bash .ci/run
      - name: Build
        run: |
          python -m pip install build
          python -m build --outdir dist/release/files
          python -m zipfile --create dist/release/files/manual.zip dist/site
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --verify-tag --notes-file notes.md
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
