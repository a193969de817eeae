name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

concurrency: release

jobs:
  major-tag:
    if: ${{ !github.event.release.prerelease }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - name: Move the major tag
        shell: bash
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          if [[ $TAG != "v$(jq -r .version package.json)" ]]; then
            echo "::error::The tag does not match the version in package.json."
            exit 1
          fi
          major=${TAG%%.*}
          newest=$(git tag --list "$major.*" --sort=version:refname | grep -v -e - | tail -n 1)
          # A fix to an older minor version must not move the tag back.
          if [[ $TAG == "$newest" ]]; then
            git tag --force "$major" "$TAG^{commit}"
            git push --force origin "refs/tags/$major"
          fi
