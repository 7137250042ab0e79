name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # .ci/run fetches kube-apiserver, etcd, kustomize and helm with it. The runner has Chrome and PostgreSQL.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
