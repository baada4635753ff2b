# Checks and builds every push, and publishes the default branch to GitHub Pages.
# Once, in the repository: Settings > Pages > Source > GitHub Actions.
name: Publish

on: [push, pull_request, workflow_dispatch]

env:
  # ======== SET THIS: where pip gets tts-builder ========
  # A wheel that you commit, such as tools/tts_builder-<version>-py3-none-any.whl,
  # or git+<address of its repository>@<tag>.
  TTS_BUILDER_SOURCE: ""
  # More flags for building and publishing, such as --lang all.
  FLAGS: ""

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install tts-builder
        run: |
          if [ -z "$TTS_BUILDER_SOURCE" ]; then
            echo "::error::Set TTS_BUILDER_SOURCE in .github/workflows/publish.yml"
            exit 1
          fi
          python -m pip install "$TTS_BUILDER_SOURCE"
      - name: Check and build
        run: |
          tts-builder check
          tts-builder build $FLAGS

  publish:
    needs: check
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install tts-builder
        run: python -m pip install "$TTS_BUILDER_SOURCE"
      - id: pages
        uses: actions/configure-pages@v5
      # A deployment replaces the whole site, but older saves still need their images.
      # So the site is kept on a branch, and only ever added to.
      - name: Add this version to the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          git worktree add --detach site
          if git ls-remote --exit-code origin refs/heads/published; then
            git -C site fetch --depth 1 origin published
            git -C site switch --create published FETCH_HEAD
          else
            git -C site switch --orphan published
          fi
          tts-builder publish --out site --base-url "$BASE_URL" $FLAGS
          cd site
          git add --all
          git diff --cached --quiet || git -c user.name=github-actions \
            -c user.email=github-actions@users.noreply.github.com commit -m "Publish $GITHUB_SHA"
          git push origin published
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
