# Pushing a tag such as v0.1.0 builds henka for each system, tries every command there, and drafts
# a release with the archives and with Python's wheels.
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
          # Linked statically with musl, the binary does not depend on the runner's glibc.
          - { name: linux-x64, os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { name: macos-arm64, os: macos-15, target: aarch64-apple-darwin }
          - { name: macos-x64, os: macos-15-intel, target: x86_64-apple-darwin }
          # A static runtime spares organisers the Visual C++ redistributable.
          - name: windows-x64
            os: windows-2025
            target: x86_64-pc-windows-msvc
            exe: .exe
            flags: -C target-feature=+crt-static
    runs-on: ${{ matrix.os }}
    env:
      ARCHIVE: henka-${{ matrix.name }}
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      HENKA: target/${{ matrix.target }}/release/henka${{ matrix.exe }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup default stable
      - run: rustup target add "$CARGO_BUILD_TARGET"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: cargo build --release --locked
      - name: Check that the Linux binary needs no library
        if: runner.os == 'Linux'
        run: test "$(readelf --dynamic "$HENKA" | grep -c NEEDED)" = 0
      - run: python scripts/check-install.py --henka "$HENKA"
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp -R "$HENKA" README.md LICENSE-* crates/picture/fonts/OFL.txt docs "$ARCHIVE"
          cp crates/club/web/vendor/LICENSE.txt "$ARCHIVE/LICENSE-CODEMIRROR"
          cargo tree -p henka -e normal --prefix none --format "{p} {l} {r}" --no-dedupe |
            grep -v '^henka' | sort -u > "$ARCHIVE/DEPENDENCIES.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            "$HENKA" man --to "$ARCHIVE/man1"
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.ARCHIVE }}
          path: dist/*

  # One wheel for each system serves every Python from 3.10 on.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/python/Cargo.toml --out dist
          manylinux: auto
      - run: pip install dist/*.whl pytest && pytest crates/python/tests/test_{game,batch}.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: [build, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum henka-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes henka-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
