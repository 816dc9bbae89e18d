name: Installers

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
        # The app runs on Linux systems at least as new as the one that built it.
        system: [ubuntu-22.04, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Set up Linux
        if: runner.os == 'Linux'
        run: |
          packaging/set-up dev
          sudo apt-get install -y xvfb
          echo "$PWD/.venv/bin" >>"$GITHUB_PATH"
      - name: Set up macOS
        if: runner.os == 'macOS'
        run: python -m pip install --editable '.[dev,tesserocr]'

      - name: Build
        run: python packaging/build.py

      - name: Install and use the .deb and the archive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          xvfb-run --auto-servernum packaging/smoke/run /usr/bin/lexdesk
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          xvfb-run --auto-servernum packaging/smoke/run "$RUNNER_TEMP/LexDesk/lexdesk"
      - name: Use the app in the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          packaging/smoke/run "$RUNNER_TEMP/image/LexDesk.app/Contents/MacOS/lexdesk"

      - uses: actions/upload-artifact@v4
        with:
          name: LexDesk-${{ runner.os }}
          compression-level: 0
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*.dmg

  build-windows:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3 xz-utils
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build under Wine
        run: python3 packaging/build.py --windows
      - uses: actions/upload-artifact@v4
        with:
          name: LexDesk-Windows
          compression-level: 0
          if-no-files-found: error
          path: dist/*-setup.exe

  try-on-windows:
    needs: build-windows
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: LexDesk-Windows
          path: dist
      - name: Install, use and remove the app
        run: packaging/smoke/windows-installer dist/*-setup.exe
      - name: Run the tests
        shell: cmd
        run: tests\run.cmd -q
