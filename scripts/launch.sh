# Becomes Weft: runs the jars in the folder `jars` on `jdk`, with the arguments of the launcher that sources this.

case $jars in *:*)
    echo "weft: Java cannot run from $jars, because the path holds a colon" >&2
    exit 2
esac

classpath=$jars/repl.jar:$jars/stdlib.jar:$jars/runtime.jar:$jars/jit.jar:$jars/jline.jar

# The AOT cache must hold no machine code, since it may be used on a lesser processor than made it. Those flags are
# diagnostic ones, which a later JDK may drop.
flags='--enable-native-access=ALL-UNNAMED -XX:-UsePerfData -Xlog:disable -XX:CompressedClassSpaceSize=128m'
flags="$flags -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching"

# Huge pages speed the start up, unless they are so large that clearing one takes longer.
page=
{ read -r page </sys/kernel/mm/transparent_hugepage/hpage_pmd_size; } 2>/dev/null || :
[ "$page" != 2097152 ] || flags="$flags -XX:+UseTransparentHugePages"

# The JVM refuses to start with two collectors, or with two settings for its archive of classes.
users_options="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}"
collector=-XX:+UseSerialGC
case $users_options in *-XX:+Use*GC* | *@* | *-XX:Flags=* | *-XX:VMOptionsFile=*) collector= ;; esac
may_cache=true
case $users_options in *-Xshare* | *-XX:Shared* | *-XX:AOT* | *SharedArchive* | *-XX:ArchiveClasses*) may_cache=false ;; esac

# Under `ulimit -v`, what the JVM and Weft's code do not reserve is shared out: a quarter to Java's heap, a half to the
# program's, and the rest to threads. The C library would otherwise reserve 64 MiB for each thread that allocates.
fixed_mib=2560
least_mib=3072
limit=$(ulimit -v)
shares=
if [ "$limit" != unlimited ]; then
    if [ $((limit / 1024)) -lt $least_mib ]; then
        echo "weft: too little address space: it needs $least_mib MiB of virtual memory," \
            "and ulimit -v allows $((limit / 1024)) MiB" >&2
        exit 2
    fi
    spare_mib=$((limit / 1024 - fixed_mib))
    shares="-XX:ErgoHeapSizeLimit=$((spare_mib / 4))m -Dweft.spareAddressSpace=$((spare_mib << 20))"
    export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
fi

# Java's optimising compiler competes with the workers for cores, and repays that only when it speeds up the simulator.
# Even its quick compiler would spend longer on code that start-up runs a few hundred times than running it takes. So it
# does not replay the training run's profile either.
release=
while IFS='="' read -r key _ value _; do
    case $key in JAVA_RUNTIME_VERSION | OS_ARCH) release="$release $value" ;; esac
done <"$jdk/release"
tiers=
case $release in *aarch64*)
    tiers='-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5 -XX:Tier3BackEdgeThreshold=1000 -XX:-AOTReplayTraining'
esac
for argument; do
    [ "$argument" != --simulate ] || tiers=
done

# The JDK's AOT cache holds the classes that a training run used, ready linked. The JVM does not check its contents, so it
# appears whole by a rename and is trusted only while it is no newer than its stamp, which names the JDK, the flags and
# the jars that made it. Unpacked jars keep the date of their build, so another file keeps that date to compare with.
made_by="$jdk$release $flags $jars"

cache_is_current() {
    [ -s "$cache" ] && [ -r "$cache.stamp" ] && IFS= read -r maker <"$cache.stamp" &&
        [ "$maker" = "$made_by" ] && [ ! "$cache" -nt "$cache.stamp" ] && [ -f "$cache.date" ] &&
        [ ! "$jars/repl.jar" -nt "$cache.date" ] && [ ! "$jars/repl.jar" -ot "$cache.date" ]
}

# Each failure adds a mark. After three in a row it is tried only once an hour, as every try delays a launch.
is_worth_trying() {
    marks=
    [ ! -f "$cache.failures" ] || read -r marks <"$cache.failures"
    case $marks in xxx*) [ -n "$(find "$cache.failures" -mmin +60)" ] ;; esac
}

# Launches may do this at once, each in its own folder. The cache is the same whatever options the user gives Java.
make_cache() (
    scratch=${cache%/*}/training-$$
    mkdir -p "$scratch" || exit
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' INT TERM HUP
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    export LC_ALL=C.UTF-8 XDG_STATE_HOME="$scratch"
    set -- $flags -XX:+UseSerialGC $shares $tiers -cp "$classpath" -XX:AOTConfiguration="$scratch/recorded"
    "$jdk/bin/java" "$@" -XX:ErrorFile="$scratch/crash" -XX:AOTMode=record weft.repl.TrainingRun &&
        "$jdk/bin/java" "$@" -XX:ErrorFile="$scratch/crash" -XX:AOTMode=create -XX:AOTCache="$scratch/cache" &&
        [ -s "$scratch/cache" ] && printf '%s\n' "$made_by" >"$scratch/stamp" && mv -f "$scratch/cache" "$cache" &&
        mv -f "$scratch/stamp" "$cache.stamp" && touch -r "$jars/repl.jar" "$cache.date" &&
        rm -f "$cache.failures" && exit
    printf x >>"$cache.failures"
    exit 1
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
    cache_is_current || { is_worth_trying && make_cache; }
}

if $may_cache && find_cache </dev/null >/dev/null 2>&1; then
    set -- -XX:AOTCache="$cache" weft.repl.Main "$@"
else
    set -- weft.repl.Main "$@"
fi

# The first file that the JVM opens would take the place of a closed standard input.
{ true 3<&0; } 2>/dev/null || exec </dev/null

# The JVM decodes arguments and paths by the locale, and no flag overrides that.
LC_ALL=C.UTF-8 exec "$jdk/bin/java" $flags $collector $shares $tiers -cp "$classpath" "$@"
