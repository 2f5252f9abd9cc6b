name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  # A draft is seen only by those who can write to the repository. Read THIRD-PARTY.md before you publish it.
  draft:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print "require('./package.json').version")"
      - run: npm ci
      - run: npm run test:install
      - run: npm pack
      - run: gh release create "$GITHUB_REF_NAME" castline-*.tgz --draft --verify-tag --generate-notes

  installer:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, extension: AppImage }
          - { system: macos-15, extension: dmg }
          - { system: windows-2025, extension: exe }
    runs-on: ${{ matrix.system }}
    permissions:
      contents: write
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # pip fetches the models that the tests use.
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - run: npm ci
      - run: npm run package
      - run: npm run test:package
      - run: gh release upload "$GITHUB_REF_NAME" release/*.${{ matrix.extension }} --clobber
        env:
          GH_TOKEN: ${{ github.token }}
