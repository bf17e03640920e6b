package weft.jit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Descriptor;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeConstant;
import weft.jit.abi.RuntimeFunction;
import weft.jit.abi.RuntimeGlobal;
import weft.jit.ir.Order;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;

/**
 * Compares each {@link LibraryName} with the lx that declares it. It reads only syntax, so it can run before any body
 * is checked, which might already need one of the names.
 */
final class LibraryCheck {
    /** @param shape what kind of declaration it is, with its type or signature */
    private record Declared(String shape, boolean exported, boolean intrinsic, Span span) {}

    private static final String CONSTANT = "a constant";
    private static final String TYPE = "a class or an enum";
    private static final String FUNCTION = "a function ";
    private static final String GLOBAL = "a global of type ";
    private static final String FIELD = "a field of type ";

    private final Map<String, Declared> declarations = new LinkedHashMap<>();
    private final List<Diagnostic> errors = new ArrayList<>();

    private LibraryCheck() {}

    /**
     * @param files the library's files
     * @param others the names that Java outside the compiler uses
     * @throws CompileError with every difference
     */
    static void run(List<Stmt> files, List<LibraryName> others) {
        LibraryCheck check = new LibraryCheck();
        check.collect(files, "");
        List<LibraryName> names = LibraryName.all(
                RuntimeFunction.values(),
                Intrinsic.values(),
                RuntimeClass.values(),
                RuntimeConstant.values(),
                RuntimeGlobal.values(),
                Descriptor.Kind.values(),
                Descriptor.Flag.values(),
                Descriptor.Field.values(),
                Order.values());
        names.addAll(others);
        names.forEach(name -> check.compare(name, files.getFirst().span()));
        check.refuseUnknownIntrinsics();
        if (!check.errors.isEmpty()) {
            throw new CompileError(check.errors);
        }
    }

    private void compare(LibraryName name, Span library) {
        Declared declared = declarations.get(name.symbol());
        String expected = shapeOf(name);
        if (declared == null) {
            refuse(name, library, "the library lacks " + name.symbol() + ", " + expected);
        } else if (!declared.shape().equals(expected)) {
            refuse(name, declared.span(), name.symbol() + " is " + declared.shape() + ", but must be " + expected);
        } else if (name instanceof LibraryName.Exported && !declared.exported()) {
            refuse(name, declared.span(), name.symbol() + " must be exported");
        } else if (name instanceof Intrinsic && !declared.intrinsic()) {
            refuse(name, declared.span(), name.symbol() + " must be an intrinsic");
        }
    }

    private void refuse(LibraryName name, Span span, String message) {
        errors.add(new Diagnostic(span, message)
                .withHelp("Java refers to it in " + name.getClass().getName()));
    }

    private void refuseUnknownIntrinsics() {
        Set<String> known = new HashSet<>();
        for (Intrinsic intrinsic : Intrinsic.values()) {
            known.add(intrinsic.symbol());
        }
        declarations.forEach((symbol, declared) -> {
            if (declared.intrinsic() && !known.contains(symbol)) {
                errors.add(new Diagnostic(declared.span(), "unknown intrinsic: " + symbol)
                        .withHelp("add it to " + Intrinsic.class.getName()));
            }
        });
    }

    private static String shapeOf(LibraryName name) {
        return switch (name) {
            case LibraryName.OfFunction function -> FUNCTION + function.signature();
            case LibraryName.OfGlobal global -> GLOBAL + global.type();
            case LibraryName.OfField field -> FIELD + field.type();
            case LibraryName.OfConstant _ -> CONSTANT;
            case LibraryName.OfClass _ -> TYPE;
        };
    }

    private void collect(List<? extends Stmt> statements, String prefix) {
        for (Stmt statement : statements) {
            switch (statement) {
                case Decl.Include include -> collect(include.statements(), "");
                case Decl.Namespace namespace -> {
                    StringBuilder inner = new StringBuilder(prefix);
                    namespace.path().forEach(part -> inner.append(part.text()).append('.'));
                    collect(namespace.statements(), inner.toString());
                }
                case Decl.Function function ->
                    add(prefix, function.name(), FUNCTION + signature(function), function.annotations());
                case Decl.Const constant -> add(prefix, constant.name(), CONSTANT, constant.annotations());
                case Stmt.Variable global -> add(prefix, global.name(), GLOBAL + typeOf(global), global.annotations());
                case Decl.EnumDecl type -> add(prefix, type.name(), TYPE, type.annotations());
                case Decl.ClassDecl type -> {
                    add(prefix, type.name(), TYPE, type.annotations());
                    String members = prefix + type.name().text() + ".";
                    collect(type.methods(), members);
                    // A class exports all of its fields, or none.
                    type.fields()
                            .forEach(field -> add(members, field.name(), FIELD + typeOf(field), type.annotations()));
                }
                default -> {}
            }
        }
    }

    private void add(String prefix, Name name, String shape, List<Annotation> annotations) {
        declarations.put(
                prefix + name.text(),
                new Declared(
                        shape, Attribute.EXPORT.isIn(annotations), Attribute.INTRINSIC.isIn(annotations), name.span()));
    }

    private static String signature(Decl.Function function) {
        StringJoiner typeParameters = new StringJoiner(", ", "<", ">").setEmptyValue("");
        function.typeParameters()
                .forEach(parameter -> typeParameters.add(parameter.name().text()));
        List<String> parameters = new ArrayList<>(function.takesSelf() ? List.of("self") : List.of());
        function.parameters().forEach(parameter -> parameters.add(spell(parameter.ref(), parameter.type())));
        return "fn" + typeParameters + spell(parameters, function.result());
    }

    private static String typeOf(Stmt.Variable variable) {
        TypeExpr type = variable.type();
        return (type == null ? "var" : spell(type)) + (variable.length() == null ? "" : "[]");
    }

    private static String spell(List<String> parameters, @Nullable TypeExpr result) {
        return "(" + String.join(", ", parameters) + ")" + (result == null ? "" : " -> " + spell(result));
    }

    private static String spell(boolean ref, TypeExpr type) {
        return ref ? "ref " + spell(type) : spell(type);
    }

    private static String spell(TypeExpr type) {
        return switch (type) {
            case TypeExpr.Named named -> {
                StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
                named.arguments().forEach(argument -> arguments.add(spell(argument)));
                yield named.path().getLast().text() + arguments;
            }
            case TypeExpr.Array array -> spell(array.element()) + "[]";
            case TypeExpr.Tuple tuple -> {
                StringJoiner parts = new StringJoiner(", ", "(", ")");
                tuple.parts().forEach(part -> parts.add(spell(part)));
                yield parts.toString();
            }
            case TypeExpr.Function function -> {
                List<String> parameters = new ArrayList<>();
                function.parameters().forEach(slot -> parameters.add(spell(slot.ref(), slot.type())));
                yield "fn" + spell(parameters, function.result());
            }
            case TypeExpr.Constant _, TypeExpr.Extension _ -> type.span().text();
        };
    }
}
