name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm # Debian, for its Chromium
      options: --privileged # a plain container forbids the namespaces that bubblewrap makes
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
