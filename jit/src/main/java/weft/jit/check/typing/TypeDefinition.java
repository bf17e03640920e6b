package weft.jit.check.typing;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Stmt;
import weft.jit.types.ClassType;
import weft.jit.types.DeclaredType;
import weft.jit.types.EnumType;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** What one instance of a class, a struct or an enum has from its declaration, whichever of them it is. */
public abstract class TypeDefinition {
    public final Symbol.Generic generic;

    private final Map<String, Symbol.Function> methods = new LinkedHashMap<>();

    TypeDefinition(Symbol.Generic generic) {
        this.generic = generic;
    }

    /** Null for a type that no declaration makes. */
    public static @Nullable TypeDefinition find(Type type) {
        return switch (type) {
            case ClassType object -> (TypeDefinition) object.definition();
            case EnumType choice -> (TypeDefinition) choice.definition();
            case StructType struct -> (TypeDefinition) struct.definition();
            default -> null;
        };
    }

    /** Enters the methods, and answers the scope that lies inside the declaration. */
    final Scope declareMembers(
            DeclaredType type, Scope outer, List<Annotation> annotations, List<Decl.Function> declared) {
        Scope scope = outer.inside(outer.namespace, type, annotations);
        for (Decl.Function method : declared) {
            String name = method.name().text();
            methods.putIfAbsent(name, new Symbol.Function(method, scope, type.symbol() + "." + name, type));
        }
        return scope;
    }

    public final Collection<Symbol.Function> ownMethods() {
        return methods.values();
    }

    final Symbol.@Nullable Function ownMethod(String name) {
        return methods.get(name);
    }

    public Symbol.@Nullable Function method(String name) {
        return ownMethod(name);
    }

    /** Its own fields, as they are written. */
    public final List<Stmt.Variable> ownFields() {
        return generic.decl() instanceof Decl.ClassDecl decl ? decl.fields() : List.of();
    }
}
