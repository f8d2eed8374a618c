name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: Linux
            runner: ubuntu-24.04
            executable: linux-unpacked/wavedeck-desktop
            resources: linux-unpacked/resources
          - system: macOS
            runner: macos-15
            executable: mac-arm64/Wavedeck.app/Contents/MacOS/Wavedeck
            resources: mac-arm64/Wavedeck.app/Contents/Resources
          - system: Windows
            runner: windows-2025
            executable: win-unpacked/Wavedeck.exe
            resources: win-unpacked/resources
    defaults:
      run:
        shell: bash

    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          # Electron's installer needs 22.12 or later.
          node-version: 22
          cache: npm

      - name: Install what the window's tests need
        if: matrix.system == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xauth fonts-noto-cjk git-lfs bubblewrap socat
          # Ubuntu otherwise denies Chromium its sandbox.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm ci
      - name: Download the official Electron runtime
        run: node node_modules/electron/install.js

      - name: Lint and types
        if: matrix.system == 'Linux'
        run: npm run lint && npm run typecheck
      - name: Every test
        if: matrix.system != 'Windows'
        run: npm test -- full
      # The image has Go and Rust.
      - name: The readers of test output, with each real runner
        if: matrix.system == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/python"
          "$RUNNER_TEMP/python/bin/pip" install --quiet pytest
          PATH="$RUNNER_TEMP/python/bin:$PATH" npm test -- runners
      - name: The tarball, the Git URL and the packaged app
        if: matrix.system != 'Windows'
        run: npm test -- package
      # The other tests' agents, hooks and checks are POSIX shell scripts, so no task is run on Windows.
      - name: The tests that need no POSIX shell
        if: matrix.system == 'Windows'
        run: >-
          npm test -- unit
          main/system/platforms.test.ts main/git/long-paths.test.ts main/hosts/socket/address.test.ts

      - name: Package the app
        if: ${{ !cancelled() }}
        run: npm run dist
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Start the packaged command line, and a terminal in the packaged app
        if: ${{ !cancelled() }}
        run: |
          "dist/$EXECUTABLE" "dist/$RESOURCES/app.asar/out/main/cli.js" --version
          "dist/$EXECUTABLE" scripts/try-terminal.cjs "dist/$RESOURCES/app.asar"
        env:
          ELECTRON_RUN_AS_NODE: '1'
          EXECUTABLE: ${{ matrix.executable }}
          RESOURCES: ${{ matrix.resources }}

      - uses: actions/upload-artifact@v4
        with:
          name: wavedeck-${{ matrix.system }}
          path: dist/wavedeck-*
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.system }}
          path: test-results
          if-no-files-found: ignore
