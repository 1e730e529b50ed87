# Builds the commit report every night and publishes it with GitHub Pages.
# In the repository's settings, set the source of Pages to "GitHub Actions".
#
# Pages can be public even when the repository is not. So unless the repository is public, the site is only kept as
# an artifact of the run. To publish it anyway, set the repository variable COMMITREPORT_PUBLISH to "true".
name: Commit report

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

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
        uses: actions/cache@v5
        with:
          path: ~/.local/bin/commitreport
          key: commitreport-ubuntu-24.04-${{ runner.arch }}-${{ env.COMMITREPORT_REVISION }}

      - name: Build commitreport
        if: steps.tool.outputs.cache-hit != 'true'
        run: |
          git clone --quiet -- "$COMMITREPORT_SOURCE" "$RUNNER_TEMP/commitreport"
          git -C "$RUNNER_TEMP/commitreport" checkout --quiet --detach "$COMMITREPORT_REVISION"
          make -C "$RUNNER_TEMP/commitreport" install PREFIX="$HOME/.local"

      # Last night's store and site. Without them the run only takes longer.
      - uses: actions/cache@v5
        with:
          path: |
            .commitreport
            Output/site
          key: commit-report-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: commit-report-

      - name: Build the site
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          "$HOME/.local/bin/commitreport" build --format html --output Output/site

      - name: Write the digest
        run: |
          "$HOME/.local/bin/commitreport" build --no-sync --format markdown --since 7d --limit 1000 --output - >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-pages-artifact@v5
        with:
          path: Output/site
          retention-days: 7

  deploy:
    needs: build
    if: github.event.repository.visibility == 'public' || vars.COMMITREPORT_PUBLISH == 'true'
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
