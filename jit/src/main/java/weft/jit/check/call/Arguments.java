package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import weft.jit.check.error.Suggestions;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;

/** A call's arguments in the order in which they are written, and the parameter that each is for. */
public final class Arguments {
    private final List<Expr> written;
    private final List<Integer> parameters;

    private Arguments(List<Expr> written, List<Integer> parameters) {
        this.written = written;
        this.parameters = parameters;
    }

    public static Arguments of(String callee, Decl.Function decl, List<Expr> given, Span span) {
        IntPredicate optional = i -> decl.parameters().get(i).fallback() != null;
        return of(callee, decl.parameterNames(), optional, Annotation.has(decl.annotations(), "variadic"), given, span);
    }

    /** @param names those of the parameters, none of which may be left out. One that has no name has an empty one. */
    public static Arguments of(String callee, List<String> names, List<Expr> given, Span span) {
        return of(callee, names, _ -> false, given, span);
    }

    /** @param optional whether the parameter with an index may be left out */
    public static Arguments of(String callee, List<String> names, IntPredicate optional, List<Expr> given, Span span) {
        return of(callee, names, optional, false, given, span);
    }

    private static Arguments of(
            String callee, List<String> names, IntPredicate optional, boolean variadic, List<Expr> given, Span span) {
        Arguments arguments = bind(callee, names, given);
        int least = 0;
        for (int i = 0; i < names.size(); i++) {
            least += optional.test(i) ? 0 : 1;
        }
        if (variadic && given.size() < least) {
            throw new CompileError(
                    span, callee + " takes at least " + Plural.of(least, "argument") + ", found " + given.size());
        }
        // A call that names its arguments is told the name of one that it lacks, instead of a count.
        if (!variadic && !arguments.hasNames()) {
            ArgumentMatcher.requireCount(callee, least, names.size(), given.size(), span);
        }
        for (int i = 0; i < names.size(); i++) {
            if (!optional.test(i)) {
                arguments.requireGiven(callee, i, names.get(i), span);
            }
        }
        return arguments;
    }

    private static Arguments bind(String callee, List<String> names, List<Expr> given) {
        List<Integer> parameters = new ArrayList<>();
        boolean afterNamed = false;
        for (Expr argument : given) {
            if (argument instanceof Expr.Named named) {
                afterNamed = true;
                parameters.add(indexOf(callee, names, named, parameters));
            } else if (afterNamed) {
                throw new CompileError(
                        argument.span(),
                        "an argument with no name cannot follow one with a name",
                        "give this one its name too, or move it forward");
            } else {
                parameters.add(parameters.size());
            }
        }
        return new Arguments(given, parameters);
    }

    private static int indexOf(String callee, List<String> names, Expr.Named argument, List<Integer> taken) {
        String name = argument.name().text();
        int index = names.indexOf(name);
        if (index < 0) {
            List<String> known = names.stream().filter(each -> !each.isEmpty()).toList();
            String help = Suggestions.nearest(name, known);
            if (help == null) {
                help = known.isEmpty() ? "leave out `" + name + ":`" : "it has " + String.join(", ", known);
            }
            throw new CompileError(argument.name().span(), callee + " has no parameter named " + name, help);
        }
        if (taken.contains(index)) {
            throw new CompileError(argument.name().span(), "the argument " + name + " is given twice");
        }
        return index;
    }

    private void requireGiven(String callee, int parameter, String name, Span span) {
        if (!gives(parameter)) {
            throw name.isEmpty()
                    ? new CompileError(span, callee + " needs its argument number " + (parameter + 1))
                    : new CompileError(span, callee + " needs a value for " + name, "add `" + name + ": ...`");
        }
    }

    public int size() {
        return written.size();
    }

    /** The arguments with their names, to be matched again with another form of the same callee. */
    public List<Expr> written() {
        return written;
    }

    public Expr value(int argument) {
        return written.get(argument) instanceof Expr.Named named ? named.value() : written.get(argument);
    }

    /** The index of an argument's parameter. A variadic function's extra arguments go on from its last. */
    public int parameter(int argument) {
        return parameters.get(argument);
    }

    public boolean gives(int parameter) {
        return parameters.contains(parameter);
    }

    public boolean hasNames() {
        return !written.isEmpty() && written.getLast() instanceof Expr.Named;
    }

    /** Whether a parameter is left out that comes before one that is given. */
    boolean hasGap() {
        return hasNames() && parameters.stream().anyMatch(parameter -> parameter >= size());
    }

    /** These arguments, with another value for one of them. */
    Arguments with(int argument, Expr value) {
        List<Expr> changed = new ArrayList<>(written);
        changed.set(
                argument,
                written.get(argument) instanceof Expr.Named named
                        ? new Expr.Named(named.name(), value, named.span())
                        : value);
        return new Arguments(changed, parameters);
    }

    /**
     * Makes the call, so that its arguments are evaluated as they are written and the default values after them.
     *
     * @param terms one for each parameter, in their order. They may stop after the last that is given.
     */
    public Term evaluated(List<Term> terms, Function<List<Term>, Term> call) {
        return evaluated(0, terms, call);
    }

    /** @param receivers how many of the terms come before those of the parameters */
    Term evaluated(int receivers, List<Term> terms, Function<List<Term>, Term> call) {
        return hasNames() ? EvaluationOrder.impose(order(receivers, terms.size()), terms, call) : call.apply(terms);
    }

    /** The indices of a call's terms, from the first to be evaluated. */
    List<Integer> order(int receivers, int count) {
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < receivers; i++) {
            order.add(i);
        }
        parameters.forEach(parameter -> order.add(receivers + parameter));
        for (int i = receivers; i < count; i++) {
            if (!gives(i - receivers)) {
                order.add(i);
            }
        }
        return order;
    }
}
