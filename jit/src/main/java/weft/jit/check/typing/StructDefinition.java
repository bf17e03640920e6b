package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.hooks.Resolved;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.types.ClassType;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The fields, interfaces and methods of one instance of a struct. */
public final class StructDefinition extends TypeDefinition implements StructType.Definition {
    /** A few nested declarations could describe a value of any size, and every copy of one is on a stack. */
    private static final int MOST_FIELDS = 4096;

    public final Decl.ClassDecl decl;
    public final StructType type;
    public final Scope scope;

    private final Types types;
    private final Lazy<List<StructType.Member>> members;
    private final Lazy<List<ClassType>> interfaces;

    /** Its fields at every depth, or 0 until they have been counted. */
    private int fieldCount;

    private boolean beingCounted;
    private Symbol.@Nullable Function builder;

    StructDefinition(Types types, Symbol.Generic generic, Decl.ClassDecl decl, Scope outer, List<Type> arguments) {
        super(generic);
        this.types = types;
        this.decl = decl;
        this.type = StructType.declared(generic.symbol(), arguments, this);
        this.scope = declareMembers(type, outer, decl.annotations(), decl.methods());
        this.members = new Lazy<>(decl.name(), this::resolveMembers);
        this.interfaces = new Lazy<>(decl.name(), this::resolveInterfaces);
    }

    /** The struct is not a tuple. */
    public static StructDefinition of(StructType type) {
        return (StructDefinition) Objects.requireNonNull(type.definition());
    }

    /** How a field was declared; null for a part of a tuple. */
    public static Stmt.@Nullable Variable declarationOf(StructType.Part part) {
        return part.owner().isTuple() ? null : of(part.owner()).ownFields().get(part.index());
    }

    @Override
    public List<StructType.Member> members() {
        countOwnFields();
        return members.get();
    }

    private List<StructType.Member> resolveMembers() {
        List<StructType.Member> all = new ArrayList<>();
        for (Stmt.Variable field : decl.fields()) {
            all.add(new StructType.Member(
                    field.name().text(), types.valueType(Objects.requireNonNull(field.type()), scope)));
        }
        return all;
    }

    private int countOwnFields() {
        if (fieldCount == 0) {
            beingCounted = true;
            try {
                int count = 0;
                for (int i = 0; i < decl.fields().size(); i++) {
                    count += countFields(
                            members.get().get(i).type(), decl.fields().get(i).span());
                    requireSmall(type, count, decl.name().span());
                }
                fieldCount = Math.max(1, count);
            } finally {
                beingCounted = false;
            }
        }
        return fieldCount;
    }

    /** The fields that lie inline in a value of a type. Counting them is what finds a struct that contains itself. */
    private static int countFields(Type held, Span at) {
        if (!(held instanceof StructType struct)) {
            return 1;
        }
        if (struct.isTuple()) {
            int count = 0;
            for (Type part : struct.arguments()) {
                count += countFields(part, at);
                requireSmall(struct, count, at);
            }
            return Math.max(1, count);
        }
        StructDefinition inner = of(struct);
        if (inner.beingCounted) {
            throw containsItself(struct.toString(), at);
        }
        return inner.countOwnFields();
    }

    private static CompileError containsItself(String struct, Span at) {
        return new CompileError(
                at,
                struct + " contains itself, so it would have no end",
                "hold it through an Option, a List or a class");
    }

    /** Refuses a generic struct that contains itself whatever its type arguments are, before it has any instance. */
    public static void requireEnd(Symbol.Generic struct) {
        Set<Symbol.Generic> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Stmt.Variable field : ((Decl.ClassDecl) struct.decl()).fields()) {
            addStructsIn(Objects.requireNonNull(field.type()), struct, seen);
            if (seen.contains(struct)) {
                throw containsItself(struct.name().text(), field.span());
            }
        }
    }

    private static void addStructsIn(TypeExpr written, Symbol.Generic holder, Set<Symbol.Generic> seen) {
        if (written instanceof TypeExpr.Tuple tuple) {
            tuple.parts().forEach(part -> addStructsIn(part, holder, seen));
        } else if (written instanceof TypeExpr.Named named
                && holder.parameters().stream()
                        .noneMatch(each -> each.name()
                                .text()
                                .equals(named.path().getFirst().text()))
                && holder.scope().findPath(named.path()) instanceof Symbol.Generic inner
                && inner.isStruct()
                && seen.add(inner)) {
            for (Stmt.Variable field : ((Decl.ClassDecl) inner.decl()).fields()) {
                addStructsIn(Objects.requireNonNull(field.type()), inner, seen);
            }
        }
    }

    private static void requireSmall(StructType type, int count, Span at) {
        if (count > MOST_FIELDS) {
            throw new CompileError(
                    at,
                    type + " is too large: with those of the structs in it, it has more than " + MOST_FIELDS
                            + " fields",
                    "keep some of them in an array or a class");
        }
    }

    @Override
    public List<ClassType> interfaces() {
        return interfaces.get();
    }

    private List<ClassType> resolveInterfaces() {
        Set<ClassType> all = new LinkedHashSet<>();
        for (TypeExpr written : decl.bases()) {
            Type named = types.resolve(written, scope);
            if (!(named instanceof ClassType parent) || parent.kind() != ClassType.Kind.INTERFACE) {
                throw new CompileError(
                        written.span(),
                        "a struct has no base: expected an interface, found " + named,
                        "keep a " + named + " in a field instead");
            }
            all.addAll(parent.interfaces());
            all.add(parent);
        }
        return List.copyOf(all);
    }

    /**
     * The function that {@code S(a, b)} is checked as a call of: it has a parameter for each field, whose default value
     * is the field's initialiser. It has no body, and is never compiled.
     */
    public Symbol.Function builder() {
        if (builder == null) {
            List<TypeExpr> fieldTypes = new ArrayList<>();
            for (StructType.Part part : type.parts()) {
                fieldTypes.add(new Resolved(part.type(), decl.name().span()));
            }
            builder = new Symbol.Function(outline(decl, fieldTypes), scope, type.symbol() + ".new", type);
        }
        return builder;
    }

    /** The same function before the struct's type arguments are known, with the fields' types as they are written. */
    public static Decl.Function outline(Decl.ClassDecl decl) {
        List<TypeExpr> fieldTypes = new ArrayList<>();
        for (Stmt.Variable field : decl.fields()) {
            fieldTypes.add(Objects.requireNonNull(field.type()));
        }
        return outline(decl, fieldTypes);
    }

    private static Decl.Function outline(Decl.ClassDecl decl, List<TypeExpr> fieldTypes) {
        List<Decl.Parameter> parameters = new ArrayList<>();
        for (Stmt.Variable field : decl.fields()) {
            parameters.add(new Decl.Parameter(false, fieldTypes.get(parameters.size()), field.name(), field.value()));
        }
        return new Decl.Function(List.of(), decl.name(), List.of(), false, parameters, null, null, "", decl.span());
    }
}
