package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Field;
import weft.jit.types.Type;

/** The ancestry, layout and members of one instance of a class or interface. */
public final class ClassDefinition extends TypeDefinition implements ClassType.Definition {
    public final Decl.ClassDecl decl;
    public final ClassType type;
    public final Scope scope;

    private final Types types;
    private final ConstantEvaluator constants;
    private final Lazy<ClassType.Ancestry> ancestry;
    private final Lazy<ClassType.Shape> shape;

    ClassDefinition(
            Types types,
            ConstantEvaluator constants,
            Symbol.Generic generic,
            Decl.ClassDecl decl,
            Scope outer,
            List<Type> arguments) {
        super(generic);
        this.types = types;
        this.constants = constants;
        this.decl = decl;
        this.type = new ClassType(generic.symbol(), kindOf(decl), outer.namespace.library, arguments, this);
        this.scope = declareMembers(type, outer, decl.annotations(), decl.methods());
        this.ancestry = new Lazy<>(decl.name(), this::resolveAncestry);
        this.shape = new Lazy<>(decl.name(), this::layOut);
    }

    public static ClassDefinition of(ClassType type) {
        return (ClassDefinition) type.definition();
    }

    private static ClassType.Kind kindOf(Decl.ClassDecl decl) {
        if (Annotation.has(decl.annotations(), "interface")) {
            return ClassType.Kind.INTERFACE;
        }
        return Attribute.RAW.isIn(decl.annotations()) ? ClassType.Kind.RAW : ClassType.Kind.CLASS;
    }

    @Override
    public ClassType.Ancestry ancestry() {
        return ancestry.get();
    }

    @Override
    public ClassType.Shape shape() {
        return shape.get();
    }

    @Override
    public List<ClassType> descendants() {
        Set<ClassType> candidates = new LinkedHashSet<>(List.of(type));
        candidates.addAll(types.programClasses());
        candidates.removeIf(each -> each.kind() != ClassType.Kind.CLASS || !each.derivesFrom(type));
        return List.copyOf(candidates);
    }

    /** The nearest method of that name: its own, a base class's, or for an interface one that it extends. */
    @Override
    public Symbol.@Nullable Function method(String name) {
        Symbol.Function found = ownMethod(name);
        if (found == null && type.base() != null) {
            return of(type.base()).method(name);
        }
        if (type.kind() == ClassType.Kind.INTERFACE) {
            for (ClassType extended : type.interfaces()) {
                found = found == null ? of(extended).ownMethod(name) : found;
            }
        }
        return found;
    }

    /** How one of its own fields was declared. */
    public Stmt.Variable declarationOf(Field field) {
        return decl.fields().get(type.fields().indexOf(field));
    }

    private ClassType.Ancestry resolveAncestry() {
        ClassType base = null;
        Set<ClassType> interfaces = new LinkedHashSet<>();
        for (TypeExpr written : decl.bases()) {
            Type named = types.resolve(written, scope);
            if (!(named instanceof ClassType parent) || parent.counted() != type.counted()) {
                throw new CompileError(written.span(), "expected a class or an interface, found " + named);
            }
            interfaces.addAll(parent.interfaces());
            if (parent.kind() == ClassType.Kind.INTERFACE) {
                interfaces.add(parent);
            } else if (type.kind() == ClassType.Kind.INTERFACE) {
                throw new CompileError(written.span(), "an interface can extend only interfaces");
            } else if (base != null) {
                throw new CompileError(written.span(), type + " already derives from " + base);
            } else if (parent.library()
                    && !type.library()
                    && !parent.isRoot()
                    && !of(parent).isOpen()) {
                throw new CompileError(
                        written.span(), "cannot derive from the library's " + parent, "keep one in a field instead");
            } else if (!parent.isRoot()) {
                base = parent;
            }
        }
        return new ClassType.Ancestry(base, List.copyOf(interfaces));
    }

    private ClassType.Shape layOut() {
        ClassType base = type.base();
        int offset = base != null ? base.instanceSize() : type.counted() ? Abi.FIRST_FIELD.bytes : 0;
        List<Field> fields = new ArrayList<>();
        for (Stmt.Variable written : decl.fields()) {
            Field field = place(written, start(written, offset));
            fields.add(field);
            offset = field.offset() + field.size();
        }
        return new ClassType.Shape(fields, Type.align(offset, Type.WORD));
    }

    /** The first free offset, unless the library asks for another with {@code @at}. */
    private int start(Stmt.Variable written, int free) {
        Annotation at = Attribute.AT.in(written.annotations());
        long wanted =
                at == null ? free : constants.integer(scope, at.arguments().getFirst());
        if (wanted < free) {
            throw new CompileError(written.name().span(), written.name().text() + " would overlap the field before it");
        }
        return Math.toIntExact(wanted);
    }

    private Field place(Stmt.Variable written, int free) {
        String name = written.name().text();
        if (written.type() == null) {
            throw new CompileError(written.name().span(), "a field needs a type: " + name);
        }
        Type held = types.valueType(written.type(), scope);
        if (written.length() != null && type.counted()) {
            held = new ArrayType(held);
        } else if (written.length() != null) {
            int size = Math.toIntExact(held.size() * constants.integer(scope, written.length()));
            return new Field(
                    type,
                    name,
                    types.libraryType(RuntimeClass.PTR, List.of(held)),
                    Type.align(free, held.alignment()),
                    size,
                    true,
                    false);
        }
        if (Attribute.EMBEDDED.isIn(written.annotations()) && held instanceof ClassType inner) {
            return new Field(type, name, held, Type.align(free, Type.WORD), inner.instanceSize(), true, false);
        }
        if (held.holdsReferences() && !type.counted()) {
            throw new CompileError(written.name().span(), "a raw class cannot hold the counted type " + held);
        }
        boolean fixed = Attribute.FIXED.isIn(written.annotations());
        return new Field(type, name, held, Type.align(free, held.alignment()), held.size(), false, fixed);
    }

    /**
     * Whether programs may derive from a library class. It must be safe even if they replace its {@code init} and
     * {@code dispose}.
     */
    private boolean isOpen() {
        return Attribute.OPEN.isIn(decl.annotations());
    }
}
