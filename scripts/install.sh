#!/bin/sh
# Downloads ripwire's executable for this system, verifies its checksum, and puts it in a folder.
#   RIPWIRE_RELEASE   the address of a release's files; the copy of this script in a release has its own
#   RIPWIRE_BIN       where to put it; by default ~/.local/bin
set -eu

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

# Nothing runs until the last line has arrived, so a download that is cut short does no harm.
main() {
  release=${RIPWIRE_RELEASE:-@RELEASE@}
  bin=${RIPWIRE_BIN:-$HOME/.local/bin}
  case $release in *://*) ;; *) fail "set RIPWIRE_RELEASE to the address of a release's files" ;; esac
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=macos ;;
    *) fail "there is no executable for $(uname -s) here; use the npm package" ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) name=ripwire-$system-x64 ;;
    aarch64 | arm64) name=ripwire-$system-arm64 ;;
    *) fail "there is no executable for $(uname -m)" ;;
  esac
  command -v curl >/dev/null || fail "curl is needed"
  if command -v sha256sum >/dev/null; then sum="sha256sum"; else sum="shasum -a 256"; fi

  # In the same folder, so that the last step is a rename.
  mkdir -p "$bin"
  work=$(mktemp -d "$bin/.ripwire.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  for file in SHA256SUMS "$name"; do
    curl -fsSL -o "$work/$file" "$release/$file" || fail "cannot download $release/$file"
  done
  wanted=$(awk -v name="$name" '$2 == name || $2 == "*" name { print $1 }' "$work/SHA256SUMS")
  [ -n "$wanted" ] || fail "SHA256SUMS does not list $name"
  [ "$($sum <"$work/$name" | cut -d ' ' -f 1)" = "$wanted" ] || fail "$name fails its checksum; nothing was installed"
  [ ! -d "$bin/ripwire" ] || fail "$bin/ripwire is a folder"
  chmod 755 "$work/$name"
  mv -f "$work/$name" "$bin/ripwire"

  echo "Installed $bin/ripwire. Next, for your agent: ripwire install claude"
  case :$PATH: in *:"$bin":*) ;; *) echo "Add $bin to PATH first." ;; esac
}

main
