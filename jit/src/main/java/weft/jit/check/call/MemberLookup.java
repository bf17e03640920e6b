package weft.jit.check.call;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.error.Suggestions;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.NumberConstants;
import weft.jit.check.typing.StructDefinition;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Finds the field, method or variant that a name stands for in a value or a type. */
public final class MemberLookup {
    /** What lx or another language calls the methods that change a list's length. */
    private static final Set<String> RESIZING =
            Set.of("push", "pop", "insert", "remove", "clear", "extend", "add", "append", "push_back");

    private final Methods methods;

    public MemberLookup(Methods methods) {
        this.methods = methods;
    }

    public Meaning ofType(Scope scope, Type type, Name name) {
        NumberConstants.Constant constant = NumberConstants.of(type).get(name.text());
        if (constant != null) {
            return new Meaning.Value(new Term.Constant(constant.bits(), type, name.span()));
        }
        List<String> known =
                new ArrayList<>(methods.find(type, name.text()) == null ? methods.publicMembers(type) : List.of());
        known.addAll(NumberConstants.of(type).keySet());
        if (type instanceof EnumType choice) {
            EnumType.Variant variant = choice.variant(name.text());
            if (variant != null) {
                return new Meaning.Variant(variant);
            }
            choice.variants().forEach(each -> known.add(each.name()));
        }
        Symbol.Function method = methods.find(type, name.text());
        if ((method != null && method.decl().takesSelf())
                || (type instanceof ClassType object && object.field(name.text()) != null)
                || (type instanceof StructType struct && struct.part(name.text()) != null)) {
            throw new CompileError(name.span(), name.text() + " belongs to each " + type + ", not to the type itself");
        }
        if (method == null) {
            throw missing(type.toString(), name, known);
        }
        Methods.requireAccess(scope, name, method.decl().annotations(), method.self());
        return new Meaning.Callable(method, null);
    }

    public static Meaning ofGeneric(Symbol.Generic generic, Name name) {
        Meaning variant = Meaning.variantOf(generic, name);
        if (variant != null) {
            return variant;
        }
        List<String> known = new ArrayList<>();
        for (Decl.Function method : generic.methods()) {
            if (!method.takesSelf() && method.name().text().equals(name.text())) {
                return new Meaning.GenericMethod(generic, method, name);
            }
            known.add(method.name().text());
        }
        if (generic.decl() instanceof Decl.EnumDecl decl) {
            decl.cases().forEach(written -> known.add(written.name().text()));
        }
        throw missing(generic.name().text(), name, known);
    }

    public Meaning ofValue(Scope scope, Term object, Name name, Span span) {
        Meaning found = lookUp(scope, object, name, span);
        if (found instanceof Meaning.Callable
                && object.type() instanceof ClassType
                && object.type().counted()
                && name.text().equals("dispose")) {
            throw new CompileError(name.span(), "dispose cannot be called: it runs when the last reference goes");
        }
        return found;
    }

    public Meaning lookUp(Scope scope, Term object, Name name, Span span) {
        Type type = object.type();
        StructType.Part part = type instanceof StructType struct ? struct.part(name.text()) : null;
        if (part != null) {
            Stmt.Variable written = StructDefinition.declarationOf(part);
            if (written != null) {
                Methods.requireAccess(scope, name, written.annotations(), type);
            }
            return new Meaning.Value(Term.Part.of(object, part, span));
        }
        Field field = type instanceof ClassType owner ? owner.field(name.text()) : null;
        Symbol.Function method = methods.find(type, name.text());
        boolean methodIsNearer = field != null
                && method != null
                && method.self() instanceof ClassType declarer
                && !field.owner().derivesFrom(declarer);
        if (field != null && !methodIsNearer) {
            if (!name.reachesPrivate()) {
                Methods.requireAccess(
                        scope,
                        name,
                        ClassDefinition.of(field.owner()).declarationOf(field).annotations(),
                        field.owner());
            }
            return new Meaning.Value(new Term.Read(new Place.OfField(object, field), span));
        }
        if (method == null) {
            if (type instanceof EnumType choice) {
                refusePartOfPayload(choice, name);
            }
            boolean inside = (type.isInstanceOf(RuntimeClass.OPTION) || type.isInstanceOf(RuntimeClass.RESULT))
                    && methods.publicMembers(Types.argumentsOf(type).getFirst()).contains(name.text());
            if (inside) {
                throw new CompileError(
                        name.span(),
                        type + " has no member " + name.text(),
                        "take the value out first, with match or unwrap()");
            }
            if (type instanceof StructType tuple
                    && tuple.isTuple()
                    && !tuple.parts().isEmpty()) {
                throw new CompileError(
                        name.span(),
                        type + " has no member " + name.text(),
                        "its parts are .0 to ." + (tuple.parts().size() - 1));
            }
            if (type instanceof ArrayType(Type element) && RESIZING.contains(name.text())) {
                throw new CompileError(
                        name.span(),
                        type + " has no member " + name.text(),
                        "an array's length is fixed; a List grows and shrinks: List<" + element + "> xs = [...];");
            }
            throw missing(type.toString(), name, methods.publicMembers(type));
        }
        Methods.requireAccess(scope, name, method.decl().annotations(), method.self());
        if (!method.decl().takesSelf()) {
            throw new CompileError(name.span(), name.text() + " is static", "write " + method + "(...)");
        }
        return new Meaning.Callable(method, object);
    }

    private static void refusePartOfPayload(EnumType type, Name name) {
        for (EnumType.Variant variant : type.variants()) {
            if (variant.partNames().contains(name.text())) {
                throw new CompileError(
                        name.span(),
                        type + " has no member " + name.text(),
                        "a pattern reads a payload: if (value is " + variant.name() + "(" + name.text() + ": x, ..))");
            }
        }
    }

    public static CompileError missing(String owner, Name name, Collection<String> known) {
        return new CompileError(
                name.span(), owner + " has no member " + name.text(), Suggestions.forMember(name.text(), known));
    }
}
