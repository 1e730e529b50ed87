# Builds the commit report every night and publishes it with GitHub Pages.
# In the repository's settings, set the source of Pages to "GitHub Actions".
#
# Pages can be public even when the repository is not. So unless the repository is public, the site is only kept as
# an artifact of the run. To publish it anyway, set the repository variable COMMITREPORT_PUBLISH to "true". Set it to
# "false" never to publish. COMMITREPORT_BASE_URL gives the site's address, if that is not the address of Pages.
#
# Anyone who can open a pull request can read the cache, and the store in it holds e-mail addresses and hidden commits.
name: Commit report

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency: commit-report

env:
  COMMITREPORT_SOURCE: "<%source%>"
  COMMITREPORT_REVISION: "<%revision%>"

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - id: tool
        uses: actions/cache/restore@v5
        with:
          path: ~/.local/bin/commitreport
          key: commitreport-ubuntu-24.04-${{ runner.arch }}-${{ env.COMMITREPORT_REVISION }}

      - name: Build commitreport
        if: steps.tool.outputs.cache-hit != 'true'
        run: |
          git clone --quiet -- "$COMMITREPORT_SOURCE" "$RUNNER_TEMP/commitreport"
          git -C "$RUNNER_TEMP/commitreport" checkout --quiet --detach "$COMMITREPORT_REVISION"
          make -C "$RUNNER_TEMP/commitreport" install PREFIX="$HOME/.local"

      - if: steps.tool.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/.local/bin/commitreport
          key: ${{ steps.tool.outputs.cache-primary-key }}

      # Last night's store and site. Without them the run only takes longer.
      - id: last-night
        uses: actions/cache/restore@v5
        with:
          path: |
            .commitreport
            Output/site
          key: commit-report-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: commit-report-

      # Asks for the site's address. That fails until Pages is switched on, and the site is built all the same.
      - id: pages
        if: >-
          vars.COMMITREPORT_PUBLISH == 'true' ||
          (github.event.repository.visibility == 'public' && vars.COMMITREPORT_PUBLISH != 'false')
        uses: actions/configure-pages@v6
        continue-on-error: true

      - name: Build the site
        id: site
        env:
          GITHUB_TOKEN: ${{ github.token }}
          BASE_URL: ${{ vars.COMMITREPORT_BASE_URL || steps.pages.outputs.base_url }}
        run: |
          "$HOME/.local/bin/commitreport" build --format html --output Output/site ${BASE_URL:+--base-url "$BASE_URL"}

      # After a failure too, so that a sync that met a rate limit goes on from there.
      - if: always() && steps.site.outcome != 'skipped'
        uses: actions/cache/save@v5
        with:
          path: |
            .commitreport
            Output/site
          key: ${{ steps.last-night.outputs.cache-primary-key }}

      - name: Write the digest
        run: |
          "$HOME/.local/bin/commitreport" build --no-sync --format markdown --date landed --since 7d \
            --limit 1000 --output - >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-pages-artifact@v5
        with:
          path: Output/site
          retention-days: 7

  deploy:
    needs: build
    if: >-
      vars.COMMITREPORT_PUBLISH == 'true' ||
      (github.event.repository.visibility == 'public' && vars.COMMITREPORT_PUBLISH != 'false')
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
