# Publishes the stand-alone pad. In the repository's Settings, under Pages, set the source to
# GitHub Actions.
name: Publish the pad

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - id: pages
        uses: actions/configure-pages@v5
      - name: Write the site
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}/
        run: |
          pip install .
          scorekeeper site _site --url "$ADDRESS"
      - uses: actions/upload-pages-artifact@v3
      - id: deployment
        uses: actions/deploy-pages@v4
