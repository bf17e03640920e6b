package weft.jit.check.expression;

import java.util.List;
import weft.jit.check.call.Invocations;
import weft.jit.check.call.MemberLookup;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Type;

/** Resolves what follows a dot: a field, a method, a variant or a member of a namespace. */
public final class Members {

    private final ExpressionChecker expressions;
    private final MemberLookup memberLookup;
    private final Invocations invocations;
    private final Names names;

    public Members(ExpressionChecker expressions, MemberLookup memberLookup, Invocations invocations, Names names) {
        this.expressions = expressions;
        this.memberLookup = memberLookup;
        this.invocations = invocations;
        this.names = names;
    }

    Meaning of(FunctionContext cx, Expr.Member member) {
        Name name = member.name();
        if (member.target() instanceof Expr.Identifier(Name base) && base.text().equals("base")) {
            return ofBase(cx, base, name);
        }
        Meaning target = expressions.meaning(cx, member.target(), null);
        return switch (target) {
            case Meaning.NamespaceName(Namespace space) -> {
                Symbol found = cx.scope().member(space, name);
                String why = found == null ? space.privacyOf(name) : null;
                if (why != null) {
                    throw new CompileError(name.span(), why);
                }
                if (found == null) {
                    throw MemberLookup.missing(space.toString(), name, space.members.keySet());
                }
                yield names.of(cx, found, name);
            }
            case Meaning.TypeName(Type type) -> memberLookup.ofType(cx.scope(), type, name);
            case Meaning.GenericName(Symbol.Generic generic) -> MemberLookup.ofGeneric(generic, name);
            default -> {
                Term object = names.value(cx, target, null, member.target().span());
                Meaning found = memberLookup.ofValue(cx.scope(), object, name, member.span());
                yield found instanceof Meaning.Callable method
                                && Attribute.PROPERTY.isIn(
                                        method.function().decl().annotations())
                        ? new Meaning.Value(invocations.invoke(cx, method, List.of(), null, member.span()))
                        : found;
            }
        };
    }

    private Meaning ofBase(FunctionContext cx, Name base, Name name) {
        if (!(cx.scope().enclosingType() instanceof ClassType here) || here.base() == null) {
            throw new CompileError(base.span(), "`base` can be used only in a class that derives from another");
        }
        Term self = expressions.as(cx, new Expr.Identifier(self(base)), here.base());
        Meaning found = memberLookup.lookUp(cx.scope(), self, name, base.span().to(name.span()));
        return found instanceof Meaning.Callable callable
                ? new Meaning.Callable(callable.function(), callable.receiver(), List.of(), true)
                : found;
    }

    /** The name {@code self}, as it would be written beside another name. */
    public static Name self(Name near) {
        return new Name("self", near.span(), near.library());
    }
}
