# Sourced, from the repository's root, by the add-on's check and its benchmark.

# new_project FILE...: sets `project` to a Godot project outside the checkout, with these files and
# the add-on unpacked from a new zip.
new_project() {
  local built
  project=$(mktemp -d)
  trap 'rm -r "$project"' EXIT
  built=$(cargo xtask godot 2>&1) || { echo "$built" >&2 && return 1; }
  python3 -m zipfile --extract "${built##*Built }" "$project"
  cp "$@" "$project"
  # The editor writes this list when it first opens a project.
  mkdir "$project/.godot"
  echo res://addons/wanhua/wanhua.gdextension >"$project/.godot/extension_list.cfg"
}

in_project() { timeout --foreground 900 "$GODOT" --headless --path "$project" "$@"; }
