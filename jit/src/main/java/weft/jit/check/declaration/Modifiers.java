package weft.jit.check.declaration;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.check.error.Suggestions;
import weft.jit.check.typing.Methods;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;

/** Which annotations and modifiers a program's declarations may bear, and what else their outlines must keep to. */
public final class Modifiers {
    private static final Set<String> ON_ANY_FUNCTION = Set.of("inline", "noinline", "cold");
    private static final Set<String> ON_FREE_FUNCTION = Set.of("extern", "variadic");
    private static final Set<String> ON_METHOD = Set.of("private", "static", "virtual", "override");

    private final Set<String> moduleAnnotations;

    public Modifiers(Set<String> moduleAnnotations) {
        this.moduleAnnotations = moduleAnnotations;
    }

    void ofNamespace(Decl.Namespace decl) {
        allow(decl.annotations(), Set.of(), "a namespace");
    }

    void ofEnum(Decl.EnumDecl decl) {
        allow(decl.annotations(), Set.of(), "an enum");
    }

    void ofFunction(Decl.Function decl) {
        function(decl, ON_FREE_FUNCTION, "a function outside a class");
        if (decl.takesSelf()) {
            throw new CompileError(
                    decl.name().span(),
                    "only a method takes self, and " + decl.name().text() + " is outside any class");
        }
    }

    private void function(Decl.Function decl, Set<String> allowed, String what) {
        if (decl.name().library()) {
            return;
        }
        List<Annotation> others = new ArrayList<>(decl.annotations());
        others.removeIf(annotation -> ON_ANY_FUNCTION.contains(annotation.name().text()));
        allow(others, allowed, what);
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

    void ofClass(Decl.ClassDecl decl) {
        if (decl.name().library()) {
            return;
        }
        allow(decl.annotations(), Set.of("interface"), "a class");
        boolean isInterface = Annotation.has(decl.annotations(), "interface");
        Set<String> names = new HashSet<>();
        for (Stmt.Variable field : decl.fields()) {
            if (isInterface) {
                throw new CompileError(field.name().span(), "an interface cannot have fields");
            }
            requireNew(names, decl, field.name());
            allow(field.annotations(), Set.of("private"), "a field");
        }
        for (Decl.Function method : decl.methods()) {
            Name name = method.name();
            requireNew(names, decl, name);
            function(method, isInterface ? Set.of() : ON_METHOD, isInterface ? "an interface's method" : "a method");
            if (method.takesSelf() == Annotation.has(method.annotations(), "static")) {
                throw method.takesSelf()
                        ? new CompileError(name.span(), "a static method cannot take self")
                        : Methods.needsSelf(name);
            }
            if (isInterface && method.body() != null) {
                throw new CompileError(name.span(), "an interface's method cannot have a body");
            }
        }
    }

    private static void requireNew(Set<String> names, Decl.ClassDecl decl, Name name) {
        if (!names.add(name.text())) {
            throw new CompileError(name.span(), decl.name().text() + " already has a member " + name.text());
        }
    }

    private void allow(List<Annotation> annotations, Set<String> allowed, String what) {
        for (Annotation annotation : annotations) {
            Name name = annotation.name();
            if (!name.library() && !allowed.contains(name.text()) && !moduleAnnotations.contains(name.text())) {
                throw new CompileError(
                        name.span(),
                        what + " cannot be marked " + name.text(),
                        Suggestions.nearest(name.text(), moduleAnnotations));
            }
        }
    }
}
