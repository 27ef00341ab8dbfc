name: Tests and download

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install --yes --no-install-recommends
          xvfb xdotool xclip openbox sgt-puzzles libegl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1
          libxcb-shape0 libxkbcommon-x11-0 fonts-dejavu-core fonts-noto-cjk
      - run: python -m pip install ".[test]"
      # As on a user's machine, a test skips what the system lacks. `.ci/run` has it all, Wine too.
      - run: python -m pytest -n 2
        env:
          CI: "false"

  download:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: windows-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install ".[app]" pyinstaller -c scripts/windows_download/constraints.txt
      - run: python -m scripts.windows_download
      - shell: bash
        run: gh release create "$GITHUB_REF_NAME" dist/sweepbot-windows.zip --draft --generate-notes --notes "$NOTES"
        env:
          NOTES: The programs are not signed. At SmartScreen's prompt, choose More info, then Run anyway.
          GH_TOKEN: ${{ github.token }}
