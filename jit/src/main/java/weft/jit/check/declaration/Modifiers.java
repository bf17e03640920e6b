package weft.jit.check.declaration;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.check.error.Problems;
import weft.jit.check.error.Suggestions;
import weft.jit.check.scope.Scope;
import weft.jit.check.typing.Methods;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Attribute.Bearer;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;

/** Which annotations and modifiers declarations may bear, and what else their outlines must keep to. */
public final class Modifiers {
    private static final Set<String> ON_ANY_FUNCTION = Set.of("inline", "noinline", "cold");
    private static final Set<String> ON_FREE_FUNCTION = Set.of("private", "extern", "variadic");
    private static final Set<String> PRIVATE = Set.of("private");
    private static final Set<String> ON_METHOD = Set.of("private", "static", "virtual", "override");
    private static final Set<String> ON_METHOD_OF_VALUE = Set.of("private", "static", "ref");

    private final Set<String> moduleAnnotations;

    public Modifiers(Set<String> moduleAnnotations) {
        this.moduleAnnotations = moduleAnnotations;
    }

    void ofProgram(Decl decl, Scope scope) {
        if (!scope.namespace.library) {
            of(decl);
        }
    }

    /** The library is checked only when its image is built, so that start-up does not pay for it. */
    public void ofLibrary(List<Stmt> statements, Problems problems) {
        for (Stmt statement : statements) {
            problems.attempt(() -> of(statement));
            if (statement instanceof Decl.Include include) {
                ofLibrary(include.statements(), problems);
            } else if (statement instanceof Decl.Namespace namespace) {
                ofLibrary(namespace.statements(), problems);
            }
        }
    }

    private void of(Stmt statement) {
        switch (statement) {
            case Decl.Namespace decl -> ofNamespace(decl);
            case Decl.Function decl -> ofFunction(decl);
            case Decl.ClassDecl decl -> ofClass(decl);
            case Decl.Alias decl -> allow(decl.annotations(), PRIVATE, Bearer.VALUE, "a second name for a type");
            case Decl.EnumDecl decl -> ofEnum(decl);
            case Decl.Extend decl -> decl.methods().forEach(method -> function(method, ON_METHOD, "a method"));
            case Decl.Const decl -> allow(decl.annotations(), Set.of(), Bearer.VALUE, "a constant");
            case Stmt.Variable decl -> allow(decl.annotations(), Set.of(), Bearer.VALUE, "a variable");
            case Decl.Include _, Decl.Opcode _, Stmt.Using _ -> {}
            default -> throw new CompileError(statement.span(), "the library has no top-level code");
        }
    }

    private void ofNamespace(Decl.Namespace decl) {
        Set<String> allowed = decl.path().isEmpty() || decl.path().getFirst().library() ? ON_ANY_FUNCTION : Set.of();
        allow(decl.annotations(), allowed, Bearer.NAMESPACE, decl.path().isEmpty() ? "a file" : "a namespace");
    }

    private void ofFunction(Decl.Function decl) {
        function(decl, ON_FREE_FUNCTION, "a function outside a class");
        if (decl.takesSelf()) {
            throw new CompileError(
                    decl.name().span(),
                    "only a method takes self, and " + decl.name().text() + " is outside any class");
        }
    }

    private void function(Decl.Function decl, Set<String> allowed, String what) {
        if (decl.takesRefSelf() && !allowed.contains("ref")) {
            throw new CompileError(
                    decl.name().span(),
                    "only the method of a struct or an enum takes `ref self`",
                    "an object is a reference already, so a plain `self` can change it");
        }
        List<Annotation> others = new ArrayList<>(decl.annotations());
        others.removeIf(annotation -> ON_ANY_FUNCTION.contains(annotation.name().text()));
        allow(others, allowed, Bearer.FUNCTION, what);
        boolean defaults = false;
        for (Decl.Parameter parameter : decl.parameters()) {
            if (defaults && parameter.fallback() == null) {
                throw new CompileError(
                        parameter.name().span(),
                        parameter.name().text() + " needs a default value, as a parameter before it has one");
            }
            defaults = parameter.fallback() != null;
        }
    }

    private void ofClass(Decl.ClassDecl decl) {
        if (decl.isStruct()) {
            allow(decl.annotations(), Set.of("private", "struct"), Bearer.ENUM, "a struct");
            refuseMembersOfClasses(decl);
        } else {
            allow(decl.annotations(), Set.of("private", "interface"), Bearer.CLASS, "a class");
        }
        boolean isInterface = Annotation.has(decl.annotations(), "interface");
        Set<String> names = new HashSet<>();
        for (Stmt.Variable field : decl.fields()) {
            if (isInterface) {
                throw new CompileError(field.name().span(), "an interface cannot have fields");
            }
            requireNew(names, decl.name(), field.name());
            allow(field.annotations(), PRIVATE, Bearer.FIELD, "a field");
        }
        for (Decl.Function method : decl.methods()) {
            Name name = method.name();
            requireNew(names, decl.name(), name);
            if (decl.isStruct()) {
                function(method, ON_METHOD_OF_VALUE, "a struct's method");
            } else {
                function(
                        method, isInterface ? Set.of() : ON_METHOD, isInterface ? "an interface's method" : "a method");
            }
            requireSelfOrStatic(method);
            if (isInterface && method.body() != null) {
                throw new CompileError(name.span(), "an interface's method cannot have a body");
            }
        }
    }

    private static void requireSelfOrStatic(Decl.Function method) {
        if (method.takesSelf() == Annotation.has(method.annotations(), "static")) {
            throw method.takesSelf()
                    ? new CompileError(method.name().span(), "a static method cannot take self")
                    : Methods.needsSelf(method.name());
        }
    }

    private void ofEnum(Decl.EnumDecl decl) {
        allow(decl.annotations(), PRIVATE, Bearer.ENUM, "an enum");
        Set<String> names = new HashSet<>();
        decl.cases().forEach(variant -> names.add(variant.name().text()));
        for (Decl.Function method : decl.methods()) {
            Name name = method.name();
            if (name.text().equals("init") || name.text().equals("dispose")) {
                throw new CompileError(
                        name.span(),
                        "an enum has no " + name.text(),
                        "it is a value, which a variant makes and which is copied freely");
            }
            requireNew(names, decl.name(), name);
            function(method, ON_METHOD_OF_VALUE, "an enum's method");
            requireSelfOrStatic(method);
        }
    }

    private static void refuseMembersOfClasses(Decl.ClassDecl struct) {
        for (Stmt.Variable field : struct.fields()) {
            if (field.length() != null) {
                throw new CompileError(
                        field.length().span(),
                        "a struct's field cannot have a length",
                        "declare it as an array, such as u8[] " + field.name().text()
                                + ", which copies of the struct share");
            }
        }
        for (Decl.Function method : struct.methods()) {
            Name name = method.name();
            if (name.text().equals("init")) {
                throw new CompileError(
                        name.span(),
                        "a struct has no init",
                        struct.name().text() + "(a, b) gives its fields, and a static method can work them out");
            }
            if (name.text().equals("dispose")) {
                throw new CompileError(
                        name.span(),
                        "a struct has no dispose",
                        "it is copied freely; use a class for what must be closed");
            }
        }
    }

    private static void requireNew(Set<String> names, Name owner, Name name) {
        if (!names.add(name.text())) {
            throw new CompileError(name.span(), owner.text() + " already has a member " + name.text());
        }
    }

    private void allow(List<Annotation> annotations, Set<String> allowed, Bearer bearer, String what) {
        for (Annotation annotation : annotations) {
            Name name = annotation.name();
            if (allowed.contains(name.text()) || moduleAnnotations.contains(name.text())) {
                continue;
            }
            Attribute attribute = Attribute.spelt(name.text());
            boolean fits = attribute != null && attribute.fits(bearer);
            if (!fits || !name.library()) {
                throw new CompileError(
                        name.span(),
                        what + " cannot be marked " + name.text(),
                        fits
                                ? "only the library may use the attribute @" + attribute
                                : Suggestions.nearest(name.text(), moduleAnnotations));
            }
        }
    }
}
