# For a tag such as v1.2.3, publishes the site and a release with the command and the wheel
# for each system.
#
# The site goes to the repository's own GitHub Pages. In its settings, the source of Pages must be
# "GitHub Actions", and the environment `github-pages` must allow tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo test --locked
      - run: cargo xtask site
      - run: npm ci && npm test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - run: |
          mkdir dist
          cp target/site/sabretache.html dist
          cd target && zip -r ../dist/sabretache-site.zip site
      - uses: actions/upload-artifact@v4
        with:
          name: release-site
          path: dist

  command:
    strategy:
      matrix:
        include:
          # The older system, so that the program runs on more of them.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: sabretache${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --package sabretache --target "$TARGET"
      - run: |
          name="sabretache-$GITHUB_REF_NAME-$TARGET"
          mkdir dist "$name"
          cp "target/$TARGET/release/$PROGRAM" README.md LICENSE-* "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: dist

  wheel:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel-${{ matrix.target }}
          path: dist

  release:
    needs: [site, command, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: [release]
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
