package weft.jit.check.error;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Spelling;

/**
 * The help for an unknown name: what lx calls the thing if the name is from another language, or else the nearest known
 * name.
 */
public final class Suggestions {
    /** The help for two types that differ although a message spells them alike. */
    public static final String DECLARED_AGAIN = "they have the same name, but one of them was declared again";

    /** What lx writes, with any arguments, where other languages write one of {@code foreign}. */
    private record Equivalent(String name, String arguments, List<String> foreign) {
        Equivalent(String name, String arguments, String... foreign) {
            this(name, arguments, List.of(foreign));
        }
    }

    private static final List<Equivalent> TYPES = List.of(
            new Equivalent(
                    "i64", "", "int", "long", "short", "isize", "usize", "int64", "Int", "Integer", "Long", "size_t",
                    "uint"),
            new Equivalent("i32", "", "int32"),
            new Equivalent("u32", "", "uint32"),
            new Equivalent("u64", "", "uint64"),
            new Equivalent("u8", "", "byte", "char", "uint8", "rune"),
            new Equivalent("f64", "", "float", "double", "f32", "float64", "float32", "Double", "Float"),
            new Equivalent("str", "", "string", "String"),
            new Equivalent("bool", "", "boolean", "Boolean"),
            new Equivalent("List", "", "Vec", "ArrayList", "vector", "list"),
            new Equivalent("Map", "", "HashMap", "map", "dict", "Dictionary"),
            new Equivalent("Deque", "", "VecDeque", "ArrayDeque", "deque"),
            new Equivalent("Heap", "", "BinaryHeap", "PriorityQueue", "priority_queue"),
            new Equivalent("Set", "", "HashSet", "set"),
            new Equivalent("Option", "", "Optional", "Maybe"),
            new Equivalent("var", "", "auto", "val", "let"));

    private static final List<Equivalent> VALUES = List.of(
            new Equivalent("null", "", "nil", "NULL", "nullptr", "undefined"),
            new Equivalent("self", "", "this"),
            new Equivalent("base", "", "super"),
            new Equivalent("true", "", "True"),
            new Equivalent("false", "", "False"),
            new Equivalent("print", "(...)", "println", "printf", "puts", "fmt", "System", "console"),
            new Equivalent("x.len", "()", "len", "length", "size"),
            new Equivalent("list.push", "(x)", "append"),
            new Equivalent("new", "", "make"));

    private static final List<Equivalent> MEMBERS = List.of(
            new Equivalent("len", "()", "length", "size", "count", "Len"),
            new Equivalent("push", "(x)", "add", "append", "push_back"),
            new Equivalent("has", "(k)", "contains", "containsKey", "contains_key"),
            new Equivalent("to_str", "()", "toString", "to_string", "String"),
            new Equivalent("receive", "()", "recv", "take"),
            new Equivalent("find", "(t)", "indexOf", "index_of"),
            new Equivalent("slice", "(lo, hi)", "substring", "substr"),
            new Equivalent("or", "(default)", "unwrap_or", "orElse"),
            new Equivalent("fold", "(start, f)", "reduce", "inject"),
            new Equivalent("any", "(f)", "some", "anyMatch"),
            new Equivalent("all", "(f)", "every", "allMatch"),
            new Equivalent("extend", "(xs)", "addAll", "append_all", "concat"),
            new Equivalent("get_or_put", "(k, fresh)", "computeIfAbsent", "setdefault", "entry", "getOrPut"),
            new Equivalent("bytes", "()", "getBytes", "as_bytes", "encode"),
            new Equivalent("compare", "(other)", "compareTo", "cmp"),
            new Equivalent("get", "()", "upgrade"),
            new Equivalent("MAX", "", "MAX_VALUE", "max"),
            new Equivalent("MIN", "", "MIN_VALUE", "min"),
            new Equivalent("INF", "", "INFINITY", "POSITIVE_INFINITY"),
            new Equivalent("upper", "()", "toUpperCase", "to_uppercase"),
            new Equivalent("lower", "()", "toLowerCase", "to_lowercase"));

    private Suggestions() {}

    public static @Nullable String forType(String name, Collection<String> known) {
        return suggest(name, TYPES, known, false);
    }

    public static @Nullable String forValue(String name, Collection<String> known) {
        return suggest(name, VALUES, known, false);
    }

    public static @Nullable String forMember(String name, Collection<String> known) {
        return suggest(name, MEMBERS, known, true);
    }

    private static @Nullable String suggest(
            String name, List<Equivalent> equivalents, Collection<String> known, boolean onlyIfKnown) {
        for (Equivalent each : equivalents) {
            if (each.foreign().contains(name) && (!onlyIfKnown || known.contains(each.name()))) {
                return "in lx this is " + each.name() + each.arguments();
            }
        }
        return nearest(name, known);
    }

    public static @Nullable String nearest(String name, Collection<String> known) {
        String best = Spelling.nearest(name, known);
        return best == null ? null : "did you mean " + best + "?";
    }
}
