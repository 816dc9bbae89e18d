name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The app runs on Linux systems at least as new as the one that built it.
        system: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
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
      - name: Set up Windows
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress --yes
      - name: Install the Python packages
        if: runner.os != 'Linux'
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
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: Start-Process (Get-Item dist/*-setup.exe) -ArgumentList '/VERYSILENT', '/SUPPRESSMSGBOXES' -Wait
      - name: Use the installed app
        if: runner.os == 'Windows'
        run: |
          app=$(cygpath "$LOCALAPPDATA")/Programs/LexDesk
          packaging/smoke/run "$app/lexdesk.exe" "$app/lexdeskw.exe"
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
            dist/*-setup.exe
            dist/*.dmg
