# A merge driver. Its arguments are the files of the ancestor, of our side and of theirs, the
# size of a conflict marker, and the path. A file of git-crypt's is merged as plain text, and
# the result, with any markers, is encrypted again.
merge() { git merge-file --marker-size="$size" -L ours -L base -L theirs "$@"; }
size=$4
path=$5

case $(git check-attr filter -- "$path") in
  *': filter: git-crypt'*) ;;
  *)
    merge "$2" "$1" "$3" || exit 1
    exit 0
    ;;
esac

plain=$(mktemp -d) || exit 1
trap 'rm -rf "$plain"' EXIT
decrypt() {
  [ -s "$1" ] || return 0
  id=$(git hash-object -w --no-filters -- "$1") && git cat-file --filters --path="$path" "$id"
}
decrypt "$1" >"$plain/base" && decrypt "$2" >"$plain/ours" && decrypt "$3" >"$plain/theirs" || exit 1

merge "$plain/ours" "$plain/base" "$plain/theirs"
conflicts=$?
id=$(git hash-object -w --stdin --path="$path" <"$plain/ours") && git cat-file blob "$id" >"$2" || exit 1
[ "$conflicts" = 0 ]
