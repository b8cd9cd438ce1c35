name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - name: Install Ollama
        run: |
          case $RUNNER_OS in
            Linux) curl -fsSL https://ollama.com/install.sh | sh ;;
            macOS) brew install ollama ;;
            Windows) choco install ollama -y --no-progress && echo "$LOCALAPPDATA\\Programs\\Ollama" >>"$GITHUB_PATH" ;;
          esac
      - run: pipx install ruff
      - run: .ci/run
      - if: runner.os == 'Linux'
        run: |
          npm run test:privacy
          npm run test:tarball
          npm run check:natives

  installers:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - name: Build, signed and notarised where the secrets are set
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          # A pull request gets no secrets, and its Mac app still needs its ad hoc signature.
          CSC_FOR_PULL_REQUEST: ${{ github.event_name == 'pull_request' && secrets.MAC_CERTIFICATE == '' }}
        run: |
          # electron-builder takes an empty value for the path of a certificate.
          for name in CSC_LINK CSC_KEY_PASSWORD APPLE_ID APPLE_APP_SPECIFIC_PASSWORD APPLE_TEAM_ID WIN_CSC_LINK WIN_CSC_KEY_PASSWORD; do
            [ -n "${!name}" ] || unset "$name"
          done
          npm run dist
      - run: npm run test:packaged -- --built
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.AppImage
            dist/*.dmg
            dist/*.exe

  release:
    if: github.ref_type == 'tag'
    needs: [test, installers]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: npm pack --pack-destination dist
      - name: Publish the files with their checksums
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          files=(*)
          sha256sum -- "${files[@]}" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "${files[@]}" SHA256SUMS
