package weft.jit.code;

import java.util.List;
import weft.jit.abi.RuntimeGlobal;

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

    /** Whether objects of its types, with those of the units before it, can form a cycle. */
    public boolean closesCycle() {
        for (Datum datum : data) {
            for (Relocation relocation : datum.relocations()) {
                if (relocation.symbol().equals(RuntimeGlobal.MAY_FORM_CYCLES.symbol())) {
                    return true;
                }
            }
        }
        return false;
    }
}
