# Stands in for `git`. Where Git would find the repository of $worktree, it uses $private instead.
while [ "$1" = -C ] && [ $# -gt 1 ]; do
  cd "${2:-.}" || exit 128
  shift 2
done
top=$(pwd -P)
while [ -n "$top" ] && [ ! -e "$top/.git" ]; do top=${top%/*}; done
case $1 in init | clone | --git-dir*) top= ;; esac
if [ "$top" = "$worktree" ] && [ -z "$GIT_DIR" ]; then
  exec "$real" --git-dir="$private" --work-tree="$worktree" "$@"
fi
exec "$real" "$@"
