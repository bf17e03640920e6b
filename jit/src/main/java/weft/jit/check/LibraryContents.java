package weft.jit.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.jit.check.body.Bodies;
import weft.jit.check.declaration.Declarations;
import weft.jit.check.declaration.Modifiers;
import weft.jit.check.error.Problems;
import weft.jit.check.program.Roots;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.Types;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Stmt;
import weft.jit.types.ClassType;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/** What the library declares, for the build that compiles it ahead of time. */
final class LibraryContents {

    private final Namespaces namespaces;
    private final Methods methods;
    private final Types types;
    private final Declarations declarations;
    private final Modifiers modifiers;
    private final Bodies bodies;
    private final Roots roots;

    private final List<Symbol> declared = new ArrayList<>();

    LibraryContents(
            Namespaces namespaces,
            Methods methods,
            Types types,
            Declarations declarations,
            Modifiers modifiers,
            Bodies bodies,
            Roots roots) {
        this.namespaces = namespaces;
        this.methods = methods;
        this.types = types;
        this.declarations = declarations;
        this.modifiers = modifiers;
        this.bodies = bodies;
        this.roots = roots;
    }

    /** Reads the declarations of the library's files. Their bodies are checked only when asked for. */
    void declare(List<Stmt> files) {
        Problems problems = new Problems();
        declared.addAll(declarations
                .hoist(files, namespaces.fileScope(namespaces.library()), problems)
                .declared());
        problems.throwIfAny();
    }

    /** Every routine of the library that is not generic, with its body checked. */
    List<Routine> routines(List<Stmt> files) {
        Problems problems = new Problems();
        modifiers.ofLibrary(files, problems);
        List<Use> uses = new ArrayList<>();
        declared.forEach(symbol -> uses.addAll(roots.of(symbol, problems)));
        for (Symbol.Function method : methods.plainExtensions()) {
            problems.attempt(() -> roots.add(method, uses));
        }
        uses.forEach(use -> problems.attempt(() -> bodies.bodyOf(use.routine())));
        problems.throwIfAny();
        return uses.stream().map(Use::routine).toList();
    }

    List<Global> globals() {
        List<Global> globals = new ArrayList<>();
        for (Symbol symbol : declared) {
            if (symbol instanceof Symbol.LibraryGlobal global) {
                globals.add(global.global().get());
            }
        }
        return globals;
    }

    /** The values of the library's {@code @export} constants, and the sizes and offsets of such classes, by name. */
    Map<String, Long> exports() {
        Map<String, Long> numbers = new LinkedHashMap<>();
        for (Symbol symbol : declared) {
            if (symbol instanceof Symbol.Constant constant
                    && Attribute.EXPORT.isIn(constant.decl().annotations())) {
                numbers.put(
                        constant.symbol(),
                        Constants.integer(
                                constant.value().get(), constant.decl().span()));
            } else if (symbol instanceof Symbol.Generic generic
                    && generic.decl() instanceof Decl.ClassDecl decl
                    && Attribute.EXPORT.isIn(decl.annotations())) {
                ClassType type = (ClassType) types.instance(generic, List.of(), decl.span());
                numbers.put(type.symbol(), (long) type.instanceSize());
                type.fields().forEach(field -> numbers.put(type.symbol() + "." + field.name(), (long) field.offset()));
            }
        }
        return numbers;
    }
}
