name: Build the desktop program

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
        include:
          # An older system, so that the program runs with an older C library.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      NAME: gloom-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.96.0 --profile minimal && rustup default 1.96.0
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends libasound2-dev libudev-dev
      - run: cargo build --locked --release --features window --bin gloom
      - run: target/release/gloom play --help
      # No game data goes in: the program offers to download it.
      - name: Pack it
        run: |
          mkdir "$NAME" archives
          cp LICENSE docs/desktop.md "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/gloom.exe "$NAME" && 7z a "archives/$NAME.zip" "$NAME"
          else
            cp target/release/gloom "$NAME" && tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: archives

  # A draft, so that someone can try the programs before they are public.
  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes gloom-*
        env:
          GH_TOKEN: ${{ github.token }}
