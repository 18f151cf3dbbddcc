# GNU date with a frozen clock. Arguments: the real date, the frozen time in seconds, a scratch
# folder, and then those of the call.
date=$1 now=$2 scratch=$3/date-$$
shift 3
call=("$@") others=() wanted=now

while (($#)); do
  case $1 in
    -d | --date) wanted=$2; shift ;;
    -ud) export TZ=UTC0; wanted=$2; shift ;;
    -d*) wanted=${1#-d} ;;
    --date=*) wanted=${1#--date=} ;;
    -u | --utc | --universal) export TZ=UTC0 ;;
    -r* | --reference* | -f* | --file*) exec "$date" "${call[@]}" ;;
    *) others+=("$1") ;;
  esac
  shift
done

# date cannot be told what time it is. But touch reads the same phrases, such as "last monday",
# and counts from the time of a reference file.
counted_from() {
  touch -d "@$1" "$scratch" && touch -r "$scratch" -d "$wanted" "$scratch" 2>/dev/null &&
    "$date" -r "$scratch" +%s.%N
}

# A phrase that does not depend on the clock goes to date as it is, since a file's time cannot
# hold a year such as 9999. So does a wrong phrase, for date's own message.
if [[ $wanted == now ]]; then
  exec "$date" -d "@$now" "${others[@]}"
elif time=$(counted_from "$now") && [[ $time != $(counted_from $((now + 4 * 366 * 86400))) ]]; then
  exec "$date" -d "@$time" "${others[@]}"
fi
exec "$date" "${call[@]}"
