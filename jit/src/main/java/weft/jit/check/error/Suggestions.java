package weft.jit.check.error;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Spelling;

/** What to say when a name is unknown: the lx spelling of another language's habit, or the nearest known name. */
public final class Suggestions {
    private static final List<String> TYPE_HABITS = List.of(
            "i64: int long short isize usize int64 Int Integer Long size_t uint",
            "i32: int32",
            "u32: uint32",
            "u64: uint64",
            "u8: byte char uint8 rune",
            "f64: float double f32 float64 float32 Double Float",
            "str: string String",
            "bool: boolean Boolean",
            "List: Vec ArrayList vector list",
            "Map: HashMap map dict Dictionary",
            "Set: HashSet set",
            "Option: Optional Maybe",
            "var: auto val let");

    private static final List<String> VALUE_HABITS = List.of(
            "null: nil NULL nullptr undefined",
            "self: this",
            "base: super",
            "true: True",
            "false: False",
            "print(...): println printf puts fmt System console",
            "x.len(): len length size",
            "list.push(x): append",
            "new: make");

    private static final List<String> MEMBER_HABITS = List.of(
            "len(): length size count Len",
            "push(x): add append push_back",
            "has(k): contains containsKey contains_key",
            "to_str(): toString to_string String",
            "receive(): recv take",
            "find(t): indexOf index_of",
            "slice(lo, hi): substring substr",
            "or(default): unwrap_or orElse",
            "upper(): toUpperCase to_uppercase",
            "lower(): toLowerCase to_lowercase");

    private Suggestions() {}

    public static @Nullable String forType(String name, Collection<String> known) {
        return suggest(name, TYPE_HABITS, known, false);
    }

    public static @Nullable String forValue(String name, Collection<String> known) {
        return suggest(name, VALUE_HABITS, known, false);
    }

    public static @Nullable String forMember(String name, Collection<String> known) {
        return suggest(name, MEMBER_HABITS, known, true);
    }

    private static @Nullable String suggest(
            String name, List<String> habits, Collection<String> known, boolean ifKnown) {
        for (String habit : habits) {
            int colon = habit.indexOf(':');
            String spelling = habit.substring(0, colon);
            if ((habit.substring(colon + 1) + " ").contains(" " + name + " ")
                    && (!ifKnown || known.contains(spelling.substring(0, spelling.indexOf('('))))) {
                return "in lx this is " + spelling;
            }
        }
        return nearest(name, known);
    }

    public static @Nullable String nearest(String name, Collection<String> known) {
        String best = Spelling.nearest(name, known);
        return best == null ? null : "did you mean " + best + "?";
    }
}
