# Becomes Weft: runs the jars in the folder `jars` on `jdk`, with the arguments of the launcher that sources this.

case $jars in *:*)
    echo "weft: Java cannot run from $jars, because the path holds a colon" >&2
    exit 2
esac

classpath=$jars/repl.jar:$jars/stdlib.jar:$jars/runtime.jar:$jars/jit.jar:$jars/jline.jar
flags='--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData -XX:+UseTransparentHugePages -Xlog:disable'

# Java's optimising compiler competes with the workers for cores, and repays that only when it speeds up the simulator.
# Even its quick compiler would spend longer on code that start-up runs a few hundred times than running it takes. So it
# does not replay the rehearsal's profile either. That flag is a diagnostic one, which a later JDK may drop.
release=
while IFS='="' read -r key _ value _; do
    case $key in JAVA_RUNTIME_VERSION | OS_ARCH) release="$release $value" ;; esac
done <"$jdk/release"
tiers=
case $release in *aarch64*)
    tiers='-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5 -XX:Tier3BackEdgeThreshold=1000
        -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining'
esac
for argument; do
    [ "$argument" != --simulate ] || tiers=
done

# The JDK's AOT cache holds the classes that a rehearsal used, ready linked. The JVM does not check its contents, so it
# appears whole by a rename and is trusted only while it is no newer than its stamp, which names the JDK and the jars
# that made it. Unpacked jars keep the date of their build, so another file keeps that date to compare with.
made_by="$jdk$release $jars"

cache_is_current() {
    [ -f "$cache" ] && [ -r "$cache.stamp" ] && IFS= read -r maker <"$cache.stamp" &&
        [ "$maker" = "$made_by" ] && [ ! "$cache" -nt "$cache.stamp" ] && [ -f "$cache.date" ] &&
        [ ! "$jars/repl.jar" -nt "$cache.date" ] && [ ! "$jars/repl.jar" -ot "$cache.date" ]
}

# Launches may do this at once, each in its own folder. A failure leaves an empty cache, so that it is not repeated.
make_cache() (
    scratch=${cache%/*}/rehearsal-$$
    mkdir -p "$scratch" || exit
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' INT TERM HUP
    export LC_ALL=C.UTF-8 XDG_STATE_HOME="$scratch"
    set -- $flags $tiers -cp "$classpath" -XX:AOTConfiguration="$scratch/recorded"
    "$jdk/bin/java" "$@" -XX:AOTMode=record weft.repl.Rehearsal &&
        "$jdk/bin/java" "$@" -XX:AOTMode=create -XX:AOTCache="$scratch/cache" || : >"$scratch/cache"
    printf '%s\n' "$made_by" >"$scratch/stamp" && mv -f "$scratch/cache" "$cache" &&
        mv -f "$scratch/stamp" "$cache.stamp" && touch -r "$jars/repl.jar" "$cache.date"
)

# It lives beside the jars or, if they are read-only, under their path in the user's own cache folder.
find_cache() {
    cache=$jars/classes.aot
    cache_is_current && return
    if [ ! -w "$jars" ]; then
        case ${XDG_CACHE_HOME:-}:${HOME:-} in
            /*) cache=$XDG_CACHE_HOME/weft$cache ;;
            *:/*) cache=$HOME/.cache/weft$cache ;;
        esac
    fi
    cache_is_current || make_cache
}

if find_cache </dev/null >/dev/null 2>&1 && [ -s "$cache" ]; then
    set -- -XX:AOTCache="$cache" weft.repl.Main "$@"
else
    set -- weft.repl.Main "$@"
fi

# The first file that the JVM opens would take the place of a closed standard input.
{ true 3<&0; } 2>/dev/null || exec </dev/null

# The JVM decodes arguments and paths by the locale, and no flag overrides that.
LC_ALL=C.UTF-8 exec "$jdk/bin/java" $flags $tiers -cp "$classpath" "$@"
