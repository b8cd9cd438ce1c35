name: Set up
description: Node, and on Linux what the window tests need
runs:
  using: composite
  steps:
    # The oldest Node that Pincite supports. The project brings its own for the rest.
    - uses: actions/setup-node@v5
      with:
        node-version: 20
        cache: npm
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq xvfb xauth libgtk-3-0t64 libnss3 libasound2t64 libgbm1 fonts-noto-cjk strace
        # Chromium's sandbox and the loopback-only tests need user namespaces.
        sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
