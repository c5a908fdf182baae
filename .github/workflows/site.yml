name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # A test that lacks its data fails, and is not skipped.
      GLOOM_REQUIRE_DATA: 1
      GLOOM_GAMES: ${{ github.workspace }}/../later-games/sources/app/src/main/assets/ZGloom
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # A fixed version, so that a new lint does not fail an unrelated change.
      - run: rustup toolchain install 1.96.0 --profile minimal --component clippy,rustfmt && rustup default 1.96.0
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: ~/.cache/gloom-tools
      - name: Install what the window and its tests need
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libasound2-dev libudev-dev \
            libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 xvfb xdotool libgl1 libglx-mesa0 libgl1-mesa-dri
      - run: ./build.sh lint
      # The data may not be redistributed, so it stays out of every cache and artifact.
      - run: ./build.sh fetch
      - name: Fetch Gloom Deluxe, Gloom 3 and Zombie Massacre
        run: |
          git clone --quiet --filter=blob:none --no-checkout https://github.com/Andiweli/ZGloom-Android ../later-games
          git -C ../later-games sparse-checkout set sources/app/src/main/assets/ZGloom
          git -C ../later-games checkout --quiet b78039b227bff1e029d89b09e03192d9f53ee2be
      - name: Install what the tests in three engines need
        run: |
          . scripts/engines.sh
          sudo apt-get update && sudo apt-get install -y --no-install-recommends "${DESKTOP_PACKAGES[@]}"
      - run: ./build.sh test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
