package weft.jit.check.query;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.Types;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** Finds the routines that a user means by a name, when asking to see their code. */
public final class Lookups {

    private final Namespaces namespaces;
    private final Methods methods;
    private final Types types;
    private final Routines routines;
    private final Revisions revisions;

    public Lookups(Namespaces namespaces, Methods methods, Types types, Routines routines, Revisions revisions) {
        this.namespaces = namespaces;
        this.methods = methods;
        this.types = types;
        this.routines = routines;
        this.revisions = revisions;
    }

    /** A name is a dotted path whose parts may have type arguments. Leaving those out asks for every instance. */
    public List<Routine> find(Scope scope, String name) {
        String wanted = name.replace(" ", "");
        List<Name> path = new ArrayList<>();
        Span nowhere = new Span(new Source("", "", false), 0, 0);
        for (String part : Symbols.withoutArguments(wanted).split("\\.", -1)) {
            path.add(new Name(part, nowhere, false));
        }
        String symbol = symbolOf(scope, path);
        List<Routine> found = new ArrayList<>();
        for (Routine routine : routines.all()) {
            if (Symbols.withoutArguments(routine.symbol()).equals(symbol)
                    && (wanted.indexOf('<') < 0
                            || routine.toString().replace(" ", "").endsWith(wanted))) {
                found.add(revisions.latestOf(routine));
            }
        }
        if (found.isEmpty()
                && library(path) instanceof Symbol.Function function
                && function.decl().typeParameters().isEmpty()) {
            found.add(routines.instance(function, List.of(), nowhere));
        }
        return found;
    }

    /** The symbol of the newest declaration of a path. What the program did not declare is spelt as it is written. */
    private static String symbolOf(Scope scope, List<Name> path) {
        Symbol found = scope.find(path.getFirst());
        int next = 1;
        while (found instanceof Namespace namespace && next < path.size()) {
            found = scope.member(namespace, path.get(next++));
        }
        String head = found instanceof Symbol.Function function
                ? function.symbol()
                : found instanceof Symbol.Generic generic ? generic.symbol() : null;
        StringJoiner symbol = new StringJoiner(".");
        if (head != null) {
            symbol.add(head);
        }
        path.subList(head == null ? 0 : next, path.size()).forEach(part -> symbol.add(part.text()));
        return symbol.toString();
    }

    /** A function or method of the library, which has no routine until something uses it. */
    private @Nullable Symbol library(List<Name> path) {
        Symbol found = namespaces.library();
        Type owner = null;
        for (Name part : path) {
            if (owner != null) {
                found = methods.find(owner, part.text());
            } else {
                found = found instanceof Namespace namespace ? namespace.members.get(part.text()) : null;
            }
            owner = found instanceof Symbol.Generic generic
                            && generic.parameters().isEmpty()
                    ? types.instance(generic, List.of(), part.span())
                    : types.primitive(part.text());
        }
        return found;
    }
}
