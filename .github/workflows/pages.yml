# Publishes the app for phones. In the repository's settings, set Pages' source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    # The build takes two libraries' sources from Debian's mirror.
    container: python:3.11-bookworm
    env:
      XDG_CACHE_HOME: /tmp/cache
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/cache@v4
        with:
          path: |
            /tmp/cache/gridglance/phone/*
            !/tmp/cache/gridglance/phone/tree-*
          key: engine-${{ hashFiles('tools/phone/engine/*') }}
      - run: pip install .
      - run: python -m tools.phone /tmp/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: /tmp/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
