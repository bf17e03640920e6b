package weft.jit;

import java.util.List;
import weft.jit.check.api.Checked;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.ObjectCode;
import weft.jit.code.Redirect;
import weft.jit.types.Symbols;

/**
 * What a script or an input compiles to.
 *
 * @param code only what the library and earlier inputs do not already hold
 * @param entry the symbol of a function of no parameters that runs it and answers its exit status
 * @param declares whether it declares a function, a type or a constant, with code or without
 * @param stages for each variable that takes its name from something else, the redirects that are due when the running
 *     input reports that it has its value
 * @param sessionEffects in a session, what else it did
 */
public record Compilation(
        ObjectCode code,
        String entry,
        boolean declares,
        List<List<Redirect>> stages,
        Checked.SessionEffects sessionEffects) {
    /**
     * Whether it adds nothing that a later input could name: only its entry, the entry's closures, and string literals.
     * Once nothing refers to those, it can be {@linkplain Compiler#forgetLast forgotten}.
     */
    public boolean isSelfContained() {
        for (CompiledFunction function : code.functions()) {
            if (!Symbols.belongsTo(function.symbol(), entry)) {
                return false;
            }
        }
        for (Datum datum : code.data()) {
            if (!Symbols.isText(datum.symbol()) && !Symbols.belongsTo(datum.symbol(), entry)) {
                return false;
            }
        }
        return code.imports().isEmpty()
                && code.redirects().isEmpty()
                && stages.stream().allMatch(List::isEmpty);
    }
}
