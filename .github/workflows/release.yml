name: release

on:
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
          - { runner: ubuntu-24.04, name: ripwire-linux-x64 }
          - { runner: ubuntu-24.04-arm, name: ripwire-linux-arm64 }
          - { runner: macos-15-intel, name: ripwire-macos-x64 }
          - { runner: macos-15, name: ripwire-macos-arm64 }
          - { runner: windows-2025, name: ripwire-windows-x64.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      EXECUTABLE: dist/${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen
      - name: Compile
        run: deno task build --kind=compiled --output="$EXECUTABLE"
      - name: Run the executable on its own system
        run: |
          deno run -A scripts/install/executable.ts "$EXECUTABLE"
          test "$("$EXECUTABLE" --version)" = "ripwire ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            dist/${{ matrix.name }}
            dist/THIRD-PARTY-NOTICES.txt
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Attach the executables, their checksums, the install script and the licence notices
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ripwire-* > SHA256SUMS
          sed "s|@RELEASE@|$GITHUB_SERVER_URL/$GH_REPO/releases/download/$GITHUB_REF_NAME|" ../scripts/install.sh > install.sh
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      # The library's argument and answer types are inferred from the verb table, which JSR counts as slow types.
      - run: deno publish
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Publish to npm, as a trusted publisher
        run: |
          deno task build --kind=npm
          npm pkg set repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git" --prefix dist/npm
          npm publish ./dist/npm --access public
