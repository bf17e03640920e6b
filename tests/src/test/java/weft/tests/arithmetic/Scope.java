package weft.tests.arithmetic;

import java.util.ArrayList;
import java.util.List;

/**
 * What generated code may name at one point, besides what every function has.
 *
 * @param variables integers that may be assigned
 * @param constants integers that may only be read
 * @param counters the counters of the loops around it, innermost last
 * @param callable how many of the small functions may be called
 */
record Scope(List<String> variables, List<String> constants, List<String> counters, int callable) {
    Scope withVariable(String name) {
        return new Scope(adding(variables, name), constants, counters, callable);
    }

    Scope withConstant(String name) {
        return new Scope(variables, adding(constants, name), counters, callable);
    }

    Scope withCounter(String name) {
        return new Scope(variables, adding(constants, name), adding(counters, name), callable);
    }

    private static List<String> adding(List<String> names, String name) {
        List<String> more = new ArrayList<>(names);
        more.add(name);
        return more;
    }
}
