package weft.jit.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Type;

/** Resolves what follows a dot: a field, a method, a variant or a member of a namespace. */
final class Members {
    private Members() {}

    static Meaning of(Context cx, Expr.Member member) {
        Name name = member.name();
        if (member.target() instanceof Expr.Identifier(Name base) && base.text().equals("base")) {
            return ofBase(cx, base, name);
        }
        Meaning target = Names.meaning(cx, member.target(), null);
        return switch (target) {
            case Meaning.Space(Namespace space) -> {
                Symbol found = cx.scope.member(space, name);
                if (found == null) {
                    throw missing(space.toString(), name, space.members.keySet());
                }
                yield Names.of(cx, found, name);
            }
            case Meaning.TypeName(Type type) -> ofType(cx, type, name);
            case Meaning.GenericName(Symbol.Generic generic) -> ofGeneric(generic, name);
            default -> ofValue(cx, Names.value(cx, target, null, member.target().span()), name, member.span());
        };
    }

    private static Meaning ofBase(Context cx, Name base, Name name) {
        ClassType here = cx.scope.enclosingClass();
        if (here == null || here.base() == null) {
            throw new CompileError(base.span(), "`base` can be used only in a class that derives from another");
        }
        Term self = Expressions.as(cx, new Expr.Identifier(Functions.self(base)), here.base());
        Meaning found = lookUp(cx, self, name, base.span().to(name.span()));
        return found instanceof Meaning.Callable callable
                ? new Meaning.Callable(callable.function(), callable.receiver(), List.of(), true)
                : found;
    }

    static Meaning ofType(Context cx, Type type, Name name) {
        List<String> known = new ArrayList<>(
                cx.world.methods.find(type, name.text()) == null ? cx.world.methods.publicMembers(type) : List.of());
        if (type instanceof EnumType choice) {
            EnumType.Variant variant = choice.variant(name.text());
            if (variant != null) {
                return new Meaning.Variant(variant);
            }
            choice.variants().forEach(each -> known.add(each.name()));
        }
        Symbol.Function method = cx.world.methods.find(type, name.text());
        if ((method != null && method.decl().takesSelf())
                || (type instanceof ClassType object && object.field(name.text()) != null)) {
            throw new CompileError(name.span(), name.text() + " belongs to each " + type + ", not to the type itself");
        }
        if (method == null) {
            throw missing(type.toString(), name, known);
        }
        Methods.requireAccess(cx.scope, name, method.decl().annotations(), method.self());
        return new Meaning.Callable(method, null);
    }

    private static Meaning ofGeneric(Symbol.Generic generic, Name name) {
        Meaning variant = Names.variantOf(generic, name);
        if (variant != null) {
            return variant;
        }
        List<String> known = new ArrayList<>();
        if (generic.decl() instanceof Decl.ClassDecl decl) {
            for (Decl.Function method : decl.methods()) {
                if (!method.takesSelf() && method.name().text().equals(name.text())) {
                    return new Meaning.GenericMethod(generic, method, name);
                }
                known.add(method.name().text());
            }
        } else if (generic.decl() instanceof Decl.EnumDecl decl) {
            decl.cases().forEach(written -> known.add(written.name().text()));
        }
        throw missing(generic.name().text(), name, known);
    }

    static Meaning ofValue(Context cx, Term object, Name name, Span span) {
        Meaning found = lookUp(cx, object, name, span);
        if (found instanceof Meaning.Callable
                && object.type() instanceof ClassType
                && object.type().counted()
                && name.text().equals("dispose")) {
            throw new CompileError(name.span(), "dispose cannot be called: it runs when the last reference goes");
        }
        return found;
    }

    private static Meaning lookUp(Context cx, Term object, Name name, Span span) {
        Type type = object.type();
        Field field = type instanceof ClassType owner ? owner.field(name.text()) : null;
        Symbol.Function method = cx.world.methods.find(type, name.text());
        boolean methodIsNearer = field != null
                && method != null
                && method.self() instanceof ClassType declarer
                && !field.owner().derivesFrom(declarer);
        if (field != null && !methodIsNearer) {
            if (!name.library()) {
                Methods.requireAccess(
                        cx.scope,
                        name,
                        ClassDefinition.of(field.owner()).declarationOf(field).annotations(),
                        field.owner());
            }
            return new Meaning.Value(new Term.Read(new Place.OfField(object, field), span));
        }
        if (method == null) {
            boolean inside = cx.world.isInstanceOf(type, "Option")
                    && cx.world
                            .methods
                            .publicMembers(Types.argumentsOf(type).getFirst())
                            .contains(name.text());
            if (inside) {
                throw new CompileError(
                        name.span(),
                        type + " has no member " + name.text(),
                        "take the value out first, with match or unwrap()");
            }
            throw missing(type.toString(), name, cx.world.methods.publicMembers(type));
        }
        Methods.requireAccess(cx.scope, name, method.decl().annotations(), method.self());
        if (!method.decl().takesSelf()) {
            throw new CompileError(name.span(), name.text() + " is static", "write " + method + "(...)");
        }
        return new Meaning.Callable(method, object);
    }

    private static CompileError missing(String owner, Name name, Collection<String> known) {
        return new CompileError(
                name.span(), owner + " has no member " + name.text(), Suggestions.forMember(name.text(), known));
    }
}
