package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.types.ClassType;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Finds a type's methods: a class's own and inherited ones, and those that the library adds with {@code extend}. */
public final class Methods {
    private record Extension(Decl.Extend decl, TypeExpr target, Decl.Function method, Scope scope) {}

    private final Types types;

    private final Map<String, List<Extension>> extensions = new LinkedHashMap<>();

    public Methods(Types types) {
        this.types = types;
    }

    public void extend(Decl.Extend decl, Scope scope) {
        for (Decl.Function method : decl.methods()) {
            List<Extension> named = extensions.computeIfAbsent(method.name().text(), _ -> new ArrayList<>());
            for (TypeExpr target : decl.targets()) {
                named.add(new Extension(decl, target, method, scope));
            }
        }
    }

    public Symbol.@Nullable Function find(Type type, String name) {
        TypeDefinition definition = TypeDefinition.find(type);
        Symbol.Function own = definition == null ? null : definition.method(name);
        if (own != null) {
            return own;
        }
        for (Extension extension : extensions.getOrDefault(name, List.of())) {
            Inference inference = new Inference(types, extension.decl().typeParameters(), extension.scope());
            inference.unify(extension.target(), type);
            Type target = inference.resolve(extension.target());
            if (target != null && isOrDerivesFrom(type, target)) {
                return new Symbol.Function(extension.method(), inference.scope(), target.symbol() + "." + name, target);
            }
        }
        return null;
    }

    private static boolean isOrDerivesFrom(Type type, Type target) {
        return type.equals(target)
                || (type instanceof ClassType object && target instanceof ClassType base && object.derivesFrom(base));
    }

    /** The methods that are added to the instances of a generic type. */
    public List<Decl.Function> extensionsOf(Symbol.Generic generic) {
        return extensions.values().stream()
                .flatMap(List::stream)
                .filter(each -> each.target() instanceof TypeExpr.Named named
                        && generic.equals(each.scope().findPath(named.path())))
                .map(Extension::method)
                .toList();
    }

    /** The methods that are added to a type that is not generic. */
    public List<Symbol.Function> plainExtensions() {
        List<Symbol.Function> all = new ArrayList<>();
        extensions.forEach((name, candidates) -> {
            for (Extension extension : candidates) {
                if (extension.decl().typeParameters().isEmpty()) {
                    all.add(Objects.requireNonNull(find(types.resolve(extension.target(), extension.scope()), name)));
                }
            }
        });
        return all;
    }

    /** The fields and methods of a type that are not private. */
    public Set<String> publicMembers(Type type) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> candidates = new LinkedHashSet<>(extensions.keySet());
        List<Type> lineage = new ArrayList<>(List.of(type));
        if (type instanceof ClassType object) {
            lineage.addAll(0, object.interfaces());
            for (ClassType each = object.base(); each != null; each = each.base()) {
                lineage.add(each);
            }
        } else if (type instanceof StructType tuple && tuple.isTuple()) {
            tuple.parts().forEach(part -> names.add(part.name()));
        }
        for (Type each : lineage) {
            TypeDefinition definition = TypeDefinition.find(each);
            if (definition != null) {
                for (Stmt.Variable field : definition.ownFields()) {
                    if (!Annotation.has(field.annotations(), "private")) {
                        names.add(field.name().text());
                    }
                }
                definition
                        .ownMethods()
                        .forEach(method -> candidates.add(method.decl().name().text()));
            }
        }
        for (String name : candidates) {
            Symbol.Function method = find(type, name);
            if (method != null && !method.has("private") && !name.equals("init") && !name.equals("dispose")) {
                names.add(name);
            }
        }
        return names;
    }

    /** Refuses a private member outside its type. */
    public static void requireAccess(Scope scope, Name name, List<Annotation> annotations, @Nullable Type owner) {
        if (owner == null || name.reachesPrivate() || !Annotation.has(annotations, "private")) {
            return;
        }
        Type here = scope.enclosingType();
        if (here == null || Types.genericOf(here) != Types.genericOf(owner)) {
            throw new CompileError(
                    name.span(),
                    name.text() + " is private to " + owner,
                    name.library() ? Feature.PRIVATE_ACCESS.help(name.span().source()) : null);
        }
    }

    public static CompileError needsSelf(Name method) {
        return new CompileError(
                method.span(),
                method.text() + " must take self, or be static",
                "write fn " + method.text() + "(self, ...)");
    }
}
