name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: macos-latest
            program: build/image/Chaffinch.app/Contents/MacOS/chaffinch
          - system: windows-latest
            program: build/frozen/chaffinch/chaffinch.exe
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - name: Run the tests that need no server
        run: >-
          python packaging/run.py test -m "not server"
          tests/engine/classifier tests/engine/evaluation tests/engine/mail
          tests/engine/policy tests/engine/store tests/engine/training
      - run: python packaging/run.py build
      - name: Check that the frozen program starts
        shell: bash
        run: ${{ matrix.program }} status
      - uses: actions/upload-artifact@v7
        with:
          name: chaffinch-${{ matrix.system }}
          path: dist/
          if-no-files-found: error
