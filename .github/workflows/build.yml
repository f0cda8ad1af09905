name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Test, lint and check types
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python run.py test -q -n auto

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library at least as new as its builder's, so that one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build
        run: python run.py build
      - name: Try the built folder
        run: python -m build_spec.smoke
      # An upload is a zip without execute bits or links. Inside it, a tar file keeps both.
      - name: Pack
        if: runner.os != 'Windows'
        run: tar -czf dist/Wartable.tar.gz -C dist Wartable
      - uses: actions/upload-artifact@v5
        with:
          name: Wartable-${{ runner.os }}-${{ runner.arch }}
          path: ${{ runner.os == 'Windows' && 'dist' || 'dist/Wartable.tar.gz' }}
          include-hidden-files: true
          if-no-files-found: error
