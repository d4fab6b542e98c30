name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"
  RELEASE_TAG: ${{ github.ref_name }}

jobs:
  archive:
    strategy:
      matrix:
        include:
          # A program that is built on an older Linux also runs on newer ones.
          - { name: linux, os: ubuntu-22.04 }
          - { name: windows, os: ubuntu-24.04, argument: windows }
          - { name: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.name == 'windows'
        run: |
          rustup target add x86_64-pc-windows-gnu
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64 zip
      - run: tools/release ${{ matrix.argument }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/barricadewb-*
          if-no-files-found: error

  draft:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$RELEASE_TAG" --draft --verify-tag --notes-file CHANGELOG.md archives/*
        env:
          GH_TOKEN: ${{ github.token }}
