# Each Bash of a job reads this first. It only serves messages: supervisor.pl is the guard.

# Tells Skep the line that is about to run. Programs inherit the variable, and the supervisor sees
# the attempt to open a file that cannot exist. The last argument keeps the value of $_.
__skep_line() {
  if [[ ${BASH_SOURCE[1]-} && ${BASH_SOURCE[1]} != "${BASH_SOURCE[0]}" ]]; then
    export SKEP_LINE="$1:${BASH_SOURCE[1]}"
    builtin true <"/dev/null/$SKEP_LINE" || builtin true
  fi
}

# Lets the supervisor see a program that is not on the PATH.
command_not_found_handle() {
  exec "/dev/null/$1" "${@:2}"
}

set -o functrace
trap '{ __skep_line "$LINENO" "$_"; } 2>&-' DEBUG
