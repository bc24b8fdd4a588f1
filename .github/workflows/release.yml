# Pushing a tag such as v0.1.0 builds henka for each system, tries every command there, and drafts
# a release with the archives.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, since a binary needs at least the glibc that it was built with.
          - { name: linux-x64, os: ubuntu-22.04 }
          - { name: macos-arm64, os: macos-15 }
          - { name: macos-x64, os: macos-15-intel }
          # A static runtime spares organisers the Visual C++ redistributable.
          - { name: windows-x64, os: windows-2022, exe: .exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      ARCHIVE: henka-${{ matrix.name }}
      HENKA: target/release/henka${{ matrix.exe }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup default stable
      - run: cargo build --release --locked
      - run: python scripts/check-install.py --henka "$HENKA"
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp -R "$HENKA" README.md LICENSE-* crates/picture/fonts/OFL.txt docs "$ARCHIVE"
          cargo tree -p henka -e normal --prefix none --format "{p} {l} {r}" --no-dedupe |
            grep -v '^henka' | sort -u > "$ARCHIVE/DEPENDENCIES.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            "$HENKA" man --to "$ARCHIVE/man1"
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ARCHIVE }}
          path: dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum henka-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes henka-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
