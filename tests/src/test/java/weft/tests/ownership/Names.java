package weft.tests.ownership;

import java.util.ArrayList;
import java.util.List;

/**
 * What generated code may name at one point.
 *
 * @param loops how many loops a jump may leave
 * @param fallible whether the function answers an {@code Option}, and so may use {@code try}
 * @param functions how many of the program's functions may be called
 */
record Names(List<Name> variables, int loops, boolean mayReturn, boolean fallible, int functions) {
    /** How a variable is used, which decides where the compiler keeps it. */
    enum Use {
        /** A node that is never assigned. */
        FIXED,
        /** A node that is assigned, but never captured or passed by {@code ref}. */
        ASSIGNED,
        /** A node to which anything may happen. */
        ADDRESSED,
        /** A global or a {@code ref} parameter, which no closure captures. */
        OUTSIDE,
        ARRAY,
        CLOSURE
    }

    record Name(String text, Use use) {}

    Names with(String name, Use use) {
        List<Name> more = new ArrayList<>(variables);
        more.add(new Name(name, use));
        return new Names(more, loops, mayReturn, fallible, functions);
    }

    Names without(String name) {
        return new Names(
                variables.stream().filter(v -> !v.text().equals(name)).toList(), loops, mayReturn, fallible, functions);
    }

    Names inFallibleFunction() {
        return new Names(variables, loops, mayReturn, true, functions);
    }

    Names inLoop() {
        return new Names(variables, loops + 1, mayReturn, fallible, functions);
    }

    Names inCleanUp() {
        return new Names(variables, 0, false, fallible, functions);
    }

    /** The names at the start of a function or a closure. */
    static Names ofFunction(int functions) {
        return new Names(List.of(), 0, true, false, functions)
                .with("first", Use.OUTSIDE)
                .with("second", Use.OUTSIDE)
                .with("hook", Use.CLOSURE);
    }

    List<Name> usedAs(Use... uses) {
        return variables.stream().filter(v -> List.of(uses).contains(v.use())).toList();
    }
}
