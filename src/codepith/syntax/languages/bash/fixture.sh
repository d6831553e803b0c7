#!/usr/bin/env bash
readonly LIMIT=10 #= def constant LIMIT; text readonly LIMIT=10
count=0 #= def variable count
count=1
LANG=C sort
cat > file <<<"text"
echo "${count:$LIMIT:$LIMIT}"

# Prints the usage.
usage() { #= def function usage +5; sig usage(); doc Prints the usage.
  local hidden=1
  cat <<TEXT
fake() {
TEXT
}

function shop::open { #= def function shop::open +2
  cleanup() { :; } #= def function shop::open.cleanup
}

for file in *; do hidden=1; done

@test "prints the usage" { #= def test prints the usage +2
  usage
}
