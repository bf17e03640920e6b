package weft.jit.check;

import org.jspecify.annotations.Nullable;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The rules for declaring a variable, in a block or at the top level. */
final class Variables {
    private Variables() {}

    static void declare(Context cx, Stmt.Variable variable) {
        Name name = variable.name();
        try {
            for (Annotation annotation : variable.annotations()) {
                Hooks.VariableHook hook =
                        cx.world.teachings.variableHooks.get(annotation.name().text());
                if (hook == null) {
                    throw new CompileError(
                            annotation.name().span(),
                            "a variable cannot be marked " + annotation.name().text());
                }
                hook.declare(new HookSite(cx, variable.span()), variable);
            }
            if (variable.annotations().isEmpty()) {
                define(cx, name, initialValue(cx, variable));
            }
        } catch (CompileError error) {
            markBroken(cx, name);
            throw error;
        }
    }

    /** Keeps uses of a name whose declaration failed from being reported too. */
    static void markBroken(Context cx, Name name) {
        if (!isGlobal(cx, name)) {
            cx.scope.declareBroken(name);
        } else if (!cx.scope.namespace.members.containsKey(name.text())) {
            cx.world.journal.put(cx.scope.namespace.members, name.text(), new Symbol.Broken());
        }
    }

    /** What a template declares for itself is local even at the top level. */
    static boolean isGlobal(Context cx, Name name) {
        return cx.atTopLevel() && !name.library() && !name.text().contains("$");
    }

    private static void define(Context cx, Name name, Term value) {
        if (isGlobal(cx, name)) {
            Global global = defineGlobal(cx, name, value);
            if (cx.echo == Echo.BINDINGS) {
                Entry.echo(cx, name.text(), global, name.span());
            }
        } else {
            cx.declare(name, value);
        }
    }

    static Global defineGlobal(Context cx, Name name, Term value) {
        Global earlier = earlier(cx, name, value.type());
        Global global = earlier == null ? fresh(cx, name, value.type()) : earlier;
        cx.world.initialisation.declare(cx, global, value, earlier == null, name.span());
        cx.world.redefinitions.rebindings.report(cx, name.span());
        return global;
    }

    /** At the prompt, declaring a variable again with the same type assigns it. */
    private static @Nullable Global earlier(Context cx, Name name, Type type) {
        Namespace namespace = cx.scope.namespace;
        if (cx.world.session
                && namespace.members.get(name.text()) instanceof Symbol.GlobalVariable(Global old, Span _)
                && old.type().equals(type)) {
            cx.world.redefinitions.report.namings.putIfAbsent(namespace.qualify(name.text()), Naming.IN_PLACE);
            cx.world.inclusions.addDeclaration(namespace, name);
            return old;
        }
        Global shown = isShown(cx, name) ? cx.world.shownValues.get(type) : null;
        return shown == null ? null : bind(cx, name, shown);
    }

    private static Global fresh(Context cx, Name name, Type type) {
        Global global = newGlobal(cx, name.text(), type);
        if (isShown(cx, name)) {
            cx.world.journal.put(cx.world.shownValues, type, global);
        }
        return bind(cx, name, global);
    }

    /** The last value shown changes its type all the time, so it has one cell for each. */
    private static boolean isShown(Context cx, Name name) {
        return cx.world.session && name.text().equals("_");
    }

    private static Global bind(Context cx, Name name, Global global) {
        cx.world.declarations.define(cx.scope.namespace, name, new Symbol.GlobalVariable(global, name.span()));
        return global;
    }

    static Global newGlobal(Context cx, String name, Type type) {
        Global global = new Global(cx.world.newSymbol(cx.scope.namespace, name), type, 0);
        if (cx.world.session) {
            global.requireCell();
            global.markReassigned();
        }
        return global;
    }

    /** What a variable or a field starts as, converted to its type. */
    static Term initialValue(Context cx, Stmt.Variable variable) {
        Span span = variable.span();
        Expr value = variable.value();
        if (variable.type() == null) {
            if (value == null) {
                throw new CompileError(span, "`var` needs a value to take its type from");
            }
            Term term = Expressions.value(cx, value, null);
            return Conversions.convert(cx, term, inferred(term, value.span()));
        }
        Type type = cx.world.types.valueType(variable.type(), cx.scope);
        if (variable.length() != null) {
            return fixedArray(cx, type, variable.length(), value, span);
        }
        return value == null ? new Term.Constant(0, type, span) : Expressions.as(cx, value, type);
    }

    static Type inferred(Term value, Span span) {
        if (value.type() == Primitive.NULL) {
            throw new CompileError(span, "cannot tell a type from null", "write the type out, as in Node n = null;");
        }
        return value.type();
    }

    private static Term fixedArray(Context cx, Type element, Expr written, @Nullable Expr value, Span span) {
        Term length = Expressions.value(cx, written, null);
        if (!(length instanceof Term.Constant)) {
            throw new CompileError(
                    written.span(), "this length must be a constant", "write var a = new " + element + "[n];");
        }
        long count = Constants.integer(length, written.span());
        if (count < 0) {
            throw new CompileError(written.span(), "an array's length cannot be negative: " + count);
        }
        if (value == null) {
            return Creation.array(cx, element, new Typed(length), span);
        }
        if (!(value instanceof Expr.ArrayLiteral literal) || literal.elements().size() != count) {
            throw new CompileError(value.span(), "expected an array literal of length " + count);
        }
        return Expressions.as(cx, value, new ArrayType(element));
    }
}
