# Stands in for Git on an agent's PATH. All worktrees of a repository share one stash, so this
# runs `git stash` in a Git folder that has its own refs, and shares everything else.
# The lines above set real, settings, guard, own, common and private.

# This lifts the setting that stops any other Git from stashing here. A sandbox replaces the
# variable with settings for its proxy, and then both are needed.
case $GIT_CONFIG_PARAMETERS in
  *"$guard"*) GIT_CONFIG_PARAMETERS=${GIT_CONFIG_PARAMETERS%%"$guard"*}${GIT_CONFIG_PARAMETERS#*"$guard"} ;;
esac
case $GIT_CONFIG_PARAMETERS in
  *"$settings"*) ;;
  *) GIT_CONFIG_PARAMETERS="$settings $GIT_CONFIG_PARAMETERS" ;;
esac
export GIT_CONFIG_PARAMETERS="${GIT_CONFIG_PARAMETERS# }"
case "$*" in *stash*) ;; *) exec "$real" "$@" ;; esac

# Git's own options come before the command, and some take a value.
options=0 command= action= is_value=
for word; do
  if [ -n "$command" ]; then
    action=$word
    break
  fi
  case $is_value$word in
    -C | -c | --git-dir | --work-tree | --namespace | --config-env) is_value=yes ;;
    yes* | -*) is_value= ;;
    *) command=$word && continue ;;
  esac
  options=$((options + 1))
done

# Asks `git rev-parse` in the repository that those options lead to.
ask() (
  question=$1 left=$options
  shift
  for word; do
    shift
    [ $((left -= 1)) -lt 0 ] || set -- "$@" "$word"
  done
  "$real" "$@" rev-parse "$question" 2>/dev/null
)
[ "$(ask --absolute-git-dir "$@")" -ef "$own" ] || exec "$real" "$@"

in_private() { "$real" --git-dir="$private" "$@"; }

case $command in
  stash) ;;
  checkout | cherry-pick | diff | merge | reset | restore | show)
    # These may name an entry, as in `git checkout stash@{1} -- file`.
    for word; do
      shift
      name=${word#--source=}
      entry=${name%%[:^~]*}
      case $entry in
        stash | refs/stash | 'stash@{'*'}')
          if [ ! -e "$word" ]; then
            id=$(in_private rev-parse --quiet --verify "$entry" 2>/dev/null) || { echo "There is no $entry in this worktree." >&2 && exit 1; }
            word=${word%"$name"}$id${name#"$entry"}
          fi
          ;;
      esac
      set -- "$@" "$word"
    done
    exec "$real" "$@"
    ;;
  *) exec "$real" "$@" ;;
esac

if [ ! -d "$private/refs" ]; then
  "$real" init --quiet --bare --template= --object-format="$(ask --show-object-format "$@")" "$private" || exit
  in_private config core.bare false
  in_private config include.path "$common/config"
  rm -rf "$private/objects"
fi
for name in objects info lfs shallow; do ln -sfn "$common/$name" "$private/$name"; done
ln -sfn "$own/git-crypt" "$private/git-crypt"

if [ "$action" = branch ]; then
  echo "Stay on this branch, and use 'git stash pop'." >&2
  exit 1
fi

# Only a ref of the repository itself keeps an entry from being pruned.
refs_to() { in_private log --walk-reflogs --no-show-signature --format="$1" refs/stash -- 2>/dev/null; }
in_private update-ref --no-deref HEAD "$("$real" --git-dir="$own" rev-parse HEAD)" || exit
before=$(refs_to 'delete refs/wavedeck/stashes/%H')
# In a sandbox, this worktree has a list of its own, which hides the sandbox's placeholder files.
excludes=$("$real" --git-dir="$own" config --type=path core.excludesFile)
GIT_WORK_TREE=$(ask --show-toplevel "$@") GIT_DIR=$private GIT_INDEX_FILE=${GIT_INDEX_FILE:-$own/index} \
  "$real" -c core.sparseCheckout=false ${excludes:+-c "core.excludesFile=$excludes"} "$@"
status=$?
# In a sandbox, Git may be unable to lock the packed refs, which it does for any deletion.
[ -z "$before" ] || echo "$before" | sort -u | "$real" --git-dir="$own" update-ref --stdin 2>/dev/null ||
  for ref in $(echo "$before" | cut -d' ' -f2); do rm -f "$common/$ref"; done
refs_to 'update refs/wavedeck/stashes/%H %H' | sort -u | "$real" --git-dir="$own" update-ref --stdin
# The gate reads this list. It runs no Git in this folder, whose settings the agent can write.
refs_to %H >"$private/entries"
exit $status
