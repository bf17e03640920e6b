package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.error.Suggestions;
import weft.jit.check.scope.Builtin;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.hooks.Resolved;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.ConstantArgument;
import weft.jit.types.DeclaredType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** Turns types as written into types, and keeps the one instance of each class, struct and enum. */
public final class Types {
    /** An endless instantiation makes ever longer symbols, so a limit on their length stops it. */
    private static final int LONGEST_SYMBOL = 4000;

    private final Namespaces namespaces;
    private final ConstantEvaluator constants;

    private final Map<String, Primitive> primitives = primitivesByName();
    private final Map<String, Type> instances = new LinkedHashMap<>();

    public Types(Namespaces namespaces, ConstantEvaluator constants) {
        this.namespaces = namespaces;
        this.constants = constants;
    }

    private static Map<String, Primitive> primitivesByName() {
        Map<String, Primitive> all = new LinkedHashMap<>();
        for (Primitive primitive : Primitive.values()) {
            if (primitive != Primitive.NULL) {
                all.put(primitive.symbol(), primitive);
            }
        }
        return all;
    }

    public @Nullable Primitive primitive(String name) {
        return primitives.get(name);
    }

    public static Symbol.@Nullable Generic genericOf(Type type) {
        TypeDefinition definition = TypeDefinition.find(type);
        return definition == null ? null : definition.generic;
    }

    public static StructType tuple(List<Type> parts, Span at) {
        StructType tuple = StructType.tuple(parts);
        if (tuple.symbol().length() > LONGEST_SYMBOL) {
            throw new CompileError(at, "this tuple is too large", "a struct or an array can hold its parts");
        }
        return tuple;
    }

    /** The types of the parts, if this is a tuple with that many; otherwise null. */
    public static @Nullable List<Type> partsOfTuple(@Nullable Type type, int count) {
        return type instanceof StructType tuple
                        && tuple.isTuple()
                        && tuple.arguments().size() == count
                ? tuple.arguments()
                : null;
    }

    public static List<Type> argumentsOf(Type type) {
        return type instanceof DeclaredType declared ? declared.arguments() : List.of();
    }

    /** The type of a variable, field, element or parameter. */
    public Type valueType(TypeExpr written, Scope scope) {
        Type type = resolve(written, scope);
        if (type == Primitive.VOID
                && written instanceof TypeExpr.Named named
                && primitives.containsKey(named.path().getFirst().text())) {
            throw new CompileError(written.span(), "nothing can be of type void");
        }
        return Units.held(type);
    }

    public Type resultType(@Nullable TypeExpr written, Scope scope) {
        return written == null ? Primitive.VOID : resolve(written, scope);
    }

    public Type resolve(TypeExpr written, Scope scope) {
        Type type = argument(written, scope);
        if (type instanceof ConstantArgument) {
            throw new CompileError(written.span(), "expected a type, found the constant " + type);
        }
        return type;
    }

    public List<Type> arguments(List<TypeExpr> written, Scope scope) {
        List<Type> arguments = new ArrayList<>();
        for (TypeExpr each : written) {
            arguments.add(argument(each, scope));
        }
        return arguments;
    }

    private Type argument(TypeExpr written, Scope scope) {
        return switch (written) {
            case TypeExpr.Named named -> named(named, scope);
            case TypeExpr.Array array -> new ArrayType(valueType(array.element(), scope));
            case TypeExpr.Tuple tuple -> {
                List<Type> parts = new ArrayList<>();
                for (TypeExpr part : tuple.parts()) {
                    parts.add(valueType(part, scope));
                }
                yield tuple(parts, tuple.span());
            }
            case TypeExpr.Function function -> {
                List<FunctionType.Parameter> parameters = new ArrayList<>();
                for (TypeExpr.Slot slot : function.parameters()) {
                    parameters.add(new FunctionType.Parameter(valueType(slot.type(), scope), slot.ref()));
                }
                yield new FunctionType(parameters, resultType(function.result(), scope));
            }
            case TypeExpr.Constant constant -> new ConstantArgument(constants.integer(scope, constant.value()));
            case TypeExpr.Extension extension -> ((Resolved) extension).type();
        };
    }

    private Type named(TypeExpr.Named named, Scope scope) {
        Name name = named.path().getLast();
        Primitive primitive = named.path().size() == 1 ? primitives.get(name.text()) : null;
        Symbol found = primitive == null ? scope.findPath(named.path()) : new Symbol.TypeArgument(primitive);
        if (found instanceof Symbol.Generic generic) {
            return instance(generic, arguments(named.arguments(), scope), named.span());
        }
        if (found == Builtin.WIDENED) {
            return Coercions.widened(arguments(named.arguments(), scope).getFirst());
        }
        if (found == Builtin.OPTION_OR_BOOL) {
            List<Type> arguments = arguments(named.arguments(), scope);
            return arguments.getFirst() == Primitive.VOID
                    ? Primitive.BOOL
                    : libraryType(RuntimeClass.OPTION, arguments);
        }
        if (found == null) {
            List<String> known = new ArrayList<>(primitives.keySet());
            Map<String, Symbol> visible = scope.visible();
            visible.putAll(scope.privateBeside(name));
            visible.forEach((text, symbol) -> {
                if (Symbol.isType(symbol)) {
                    known.add(text);
                }
            });
            String privacy = scope.privacyOf(name);
            String help = privacy != null ? privacy : Suggestions.forType(name.text(), known);
            throw new CompileError(name.span(), "unknown type: " + name.text(), help);
        }
        if (!named.arguments().isEmpty()) {
            throw new CompileError(named.span(), name.text() + " takes no type arguments");
        }
        if (found instanceof Symbol.TypeArgument(Type type)) {
            return type;
        }
        if (found instanceof Symbol.Alias alias) {
            return alias.type().get();
        }
        if (found instanceof Symbol.Constant constant) {
            return new ConstantArgument(Constants.integer(constant.value().get(), name.span()));
        }
        throw new CompileError(name.span(), name.text() + " is not a type");
    }

    public Type instance(Symbol.Generic generic, List<Type> given, Span at) {
        List<Type> arguments = Units.arguments(given);
        String symbol = symbolOfInstance(generic.symbol(), arguments, at);
        Type type = instances.get(symbol);
        if (type == null || arguments.size() != generic.parameters().size()) {
            Scope scope = bind(generic.name(), generic.parameters(), arguments, generic.scope(), at);
            type = switch (generic.decl()) {
                case Decl.ClassDecl decl
                when decl.isStruct() -> new StructDefinition(this, generic, decl, scope, arguments).type;
                case Decl.ClassDecl decl -> new ClassDefinition(this, constants, generic, decl, scope, arguments).type;
                default -> new EnumDefinition(this, generic, scope, arguments).type;
            };
            instances.put(symbol, type);
        }
        checkBounds(generic.parameters(), arguments, generic.scope(), at);
        return type;
    }

    /** The classes and interfaces that the program can name: of a generic one, each instance so far. */
    List<ClassType> programClasses() {
        Set<Symbol.Generic> declared = new HashSet<>();
        addClasses(namespaces.program(), declared);
        return instances.values().stream()
                .filter(type -> declared.contains(genericOf(type)))
                .map(ClassType.class::cast)
                .toList();
    }

    private void addClasses(Namespace namespace, Set<Symbol.Generic> declared) {
        namespace.privateParts().forEach(part -> addClasses(part, declared));
        for (Symbol member : namespace.members.values()) {
            if (member instanceof Namespace inner) {
                addClasses(inner, declared);
            } else if (member instanceof Symbol.Generic generic
                    && generic.decl() instanceof Decl.ClassDecl
                    && !generic.isStruct()) {
                declared.add(generic);
                if (generic.parameters().isEmpty()) {
                    instance(generic, List.of(), generic.name().span());
                }
            }
        }
    }

    public static String symbolOfInstance(String generic, List<Type> arguments, Span at) {
        String symbol = Symbols.instance(generic, arguments);
        if (symbol.length() > LONGEST_SYMBOL) {
            throw endless(generic, at);
        }
        return symbol;
    }

    public static CompileError endless(String symbol, Span at) {
        return new CompileError(
                at,
                "endless generic instantiation of " + Symbols.displayGeneric(symbol),
                "each instance needs another, with larger arguments");
    }

    /** The scope in which a generic declaration's parameters stand for these arguments. */
    public static Scope bind(
            Name name, List<Decl.TypeParameter> parameters, List<Type> arguments, Scope scope, Span at) {
        if (arguments.size() != parameters.size()) {
            throw new CompileError(
                    at,
                    name.text() + " takes " + Plural.of(parameters.size(), "type argument") + ", found "
                            + arguments.size());
        }
        for (int i = 0; i < parameters.size(); i++) {
            Decl.TypeParameter parameter = parameters.get(i);
            if (parameter.constant() != (arguments.get(i) instanceof ConstantArgument)) {
                throw new CompileError(
                        at,
                        "expected a " + (parameter.constant() ? "constant" : "type") + " for "
                                + parameter.name().text() + ", found " + arguments.get(i));
            }
        }
        return scope.binding(parameters, arguments);
    }

    public void checkBounds(List<Decl.TypeParameter> parameters, List<Type> arguments, Scope outer, Span at) {
        for (int i = 0; i < parameters.size(); i++) {
            for (TypeExpr written : parameters.get(i).bounds()) {
                Type bound = resolve(written, outer.binding(parameters, arguments));
                if (!TypeRelations.satisfies(arguments.get(i), bound)) {
                    String message = arguments.get(i) + " does not satisfy "
                            + parameters.get(i).name().text() + " : " + bound;
                    throw new CompileError(at, message);
                }
            }
        }
    }

    /** The nearest type that both convert to, if there is one. */
    public @Nullable Type common(Type a, Type b) {
        if (TypeRelations.isSubtype(b, a) || (b == Primitive.NULL && TypeRelations.isReference(a))) {
            return a;
        }
        if (TypeRelations.isSubtype(a, b) || (a == Primitive.NULL && TypeRelations.isReference(b))) {
            return b;
        }
        if (TypeRelations.isNumber(a) && TypeRelations.isNumber(b)) {
            return TypeRelations.arithmetic(a, b);
        }
        if (a instanceof StructType left && left.isTuple()) {
            return commonTuple(
                    left.arguments(), partsOfTuple(b, left.arguments().size()));
        }
        if (a instanceof ClassType left && b instanceof ClassType right && a.counted() && b.counted()) {
            for (ClassType base = left.base(); base != null; base = base.base()) {
                if (right.derivesFrom(base)) {
                    return base;
                }
            }
            List<ClassType> shared =
                    left.interfaces().stream().filter(right::derivesFrom).toList();
            return shared.size() == 1 ? shared.getFirst() : object();
        }
        return null;
    }

    /** Only a tuple that is written out converts to this, part by part. */
    private @Nullable Type commonTuple(List<Type> left, @Nullable List<Type> right) {
        if (right == null) {
            return null;
        }
        List<Type> parts = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            Type part = common(left.get(i), right.get(i));
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return StructType.tuple(parts);
    }

    /** An instance of a library class or enum that the compiler knows by name. */
    public Type libraryType(LibraryName.OfClass name, List<Type> arguments) {
        Symbol.Generic generic = namespaces.type(name);
        return instance(generic, arguments, generic.name().span());
    }

    public ClassType object() {
        return (ClassType) libraryType(RuntimeClass.OBJECT, List.of());
    }
}
