package weft.jit.check.routine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.StructDefinition;
import weft.jit.check.typing.TypeDefinition;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Program;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The virtual and interface tables of classes, and the rules that methods must keep to be in them. */
public final class ClassTables {

    private final Routines routines;
    private final Methods methods;

    private final Map<ClassType, Lazy<List<Symbol.Function>>> virtuals = new HashMap<>();

    public ClassTables(Routines routines, Methods methods) {
        this.methods = methods;
        this.routines = routines;
    }

    /** Where a method is in a class's virtual table or an interface's table, or -1 if it is called directly. */
    public int slotOf(ClassType type, String name) {
        List<Symbol.Function> table = virtualsOf(type);
        for (int slot = 0; slot < table.size(); slot++) {
            if (table.get(slot).decl().name().text().equals(name)) {
                return slot;
            }
        }
        return -1;
    }

    private List<Symbol.Function> virtualsOf(ClassType type) {
        Lazy<List<Symbol.Function>> table = virtuals.get(type);
        if (table == null) {
            ClassDefinition owner = ClassDefinition.of(type);
            table = new Lazy<>(owner.decl.name(), () -> layOutVirtuals(owner));
            virtuals.put(type, table);
        }
        return table.get();
    }

    private List<Symbol.Function> layOutVirtuals(ClassDefinition owner) {
        ClassType base = owner.type.base();
        List<Symbol.Function> table = new ArrayList<>(base == null ? List.of() : virtualsOf(base));
        for (Symbol.Function method : owner.ownMethods()) {
            Name name = method.decl().name();
            int slot = base == null ? -1 : slotOf(base, name.text());
            if (method.has("override")) {
                if (slot < 0) {
                    throw new CompileError(
                            name.span(),
                            name.text() + " overrides nothing: no base class has a virtual method of that name",
                            "a method that implements an interface needs no `override`");
                }
                requireSameSignature(method, table.get(slot));
                table.set(slot, method);
            } else if (slot >= 0) {
                throw new CompileError(
                        name.span(),
                        name.text() + " hides the virtual method " + table.get(slot),
                        "mark it `override`");
            } else if (method.has("virtual") || owner.type.kind() == ClassType.Kind.INTERFACE) {
                requirePlain(method);
                table.add(method);
            }
        }
        return table;
    }

    private static void requirePlain(Symbol.Function method) {
        Name name = method.decl().name();
        if (!method.decl().takesSelf()) {
            throw method.has("static")
                    ? new CompileError(name.span(), name.text() + " is called on an object, so it cannot be static")
                    : Methods.needsSelf(name);
        }
        if (!method.decl().typeParameters().isEmpty()) {
            throw new CompileError(name.span(), name.text() + " is chosen at run time, so it cannot be generic");
        }
    }

    private Routine routine(Symbol.Function method) {
        requirePlain(method);
        return routines.instance(method, List.of(), method.decl().span());
    }

    /** A method's type without {@code self}. */
    private FunctionType signature(Symbol.Function method) {
        FunctionType type = routine(method).type();
        return new FunctionType(type.parameters().subList(1, type.parameters().size()), type.result());
    }

    private void requireSameSignature(Symbol.Function method, Symbol.Function model) {
        requireSignature(method, signature(model), "to match " + model);
    }

    private void requireSignature(Symbol.Function method, FunctionType wanted, String why) {
        if (!signature(method).equals(wanted)) {
            throw new CompileError(
                    method.decl().name().span(),
                    method + " must be a " + wanted + " " + why + ", but is a " + signature(method));
        }
    }

    public Program.VirtualTables virtualTables(ClassType type) {
        ClassDefinition owner = ClassDefinition.of(type);
        List<Routine> table = new ArrayList<>();
        List<List<Routine>> interfaces = new ArrayList<>();
        List<Symbol.Function> slots = virtualsOf(type);
        if (owner.type.kind() != ClassType.Kind.CLASS) {
            return new Program.VirtualTables(table, interfaces, null, null);
        }
        for (Symbol.Function method : slots) {
            table.add(routine(method));
        }
        for (ClassType implemented : owner.type.interfaces()) {
            interfaces.add(implement(owner, type, implemented));
        }
        return new Program.VirtualTables(
                table,
                interfaces,
                special(owner.method("dispose"), Primitive.VOID, "to be run when the object dies"),
                toStr(owner.method("to_str")));
    }

    /** The routine of any type's {@code to_str}, if it has one. */
    public @Nullable Routine toStr(Symbol.@Nullable Function method) {
        return special(method, Primitive.STR, "to be used by print");
    }

    /** A struct has no tables, but its methods must still be what its interfaces and printing expect. */
    public void requireMethods(StructDefinition struct) {
        for (ClassType implemented : struct.interfaces()) {
            implement(struct, struct.type, implemented);
        }
        Symbol.Function toStr = struct.method("to_str");
        if (toStr != null && toStr.decl().takesRefSelf()) {
            throw new CompileError(toStr.decl().name().span(), "to_str must take a plain self, to be used by print");
        }
        toStr(toStr);
    }

    private List<Routine> implement(TypeDefinition owner, Type type, ClassType implemented) {
        List<Routine> table = new ArrayList<>();
        for (Symbol.Function wanted : virtualsOf(implemented)) {
            Symbol.Function method = methods.find(type, wanted.decl().name().text());
            if (method == null) {
                throw new CompileError(owner.generic.name().span(), type + " does not implement " + wanted);
            }
            requireSameSignature(method, wanted);
            table.add(routine(method));
        }
        return table;
    }

    private @Nullable Routine special(Symbol.@Nullable Function method, Type result, String why) {
        if (method == null) {
            return null;
        }
        requireSignature(method, new FunctionType(List.of(), result), why);
        return routine(method);
    }
}
