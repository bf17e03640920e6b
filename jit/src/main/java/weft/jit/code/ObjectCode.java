package weft.jit.code;

import java.util.List;

/** One unit of loading. Its relocations name its own symbols or those of units loaded before it. */
public record ObjectCode(
        List<CompiledFunction> functions, List<Datum> data, List<Import> imports, List<Redirect> redirects) {
    public static final ObjectCode EMPTY = new ObjectCode(List.of(), List.of(), List.of(), List.of());

    public ObjectCode {
        functions = List.copyOf(functions);
        data = List.copyOf(data);
        imports = List.copyOf(imports);
        redirects = List.copyOf(redirects);
    }
}
