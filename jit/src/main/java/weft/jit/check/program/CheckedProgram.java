package weft.jit.check.program;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.routine.BodyProvider;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.PrintingMethods;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.Types;
import weft.jit.hooks.TreeRewriter;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Confinement;
import weft.jit.tree.Program;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** What lowering and the modules can ask of the checker. Its views differ only in the bodies that they show. */
public final class CheckedProgram implements Program {
    private final BodyProvider bodies;
    private final Namespaces namespaces;
    private final Types types;
    private final PrintingMethods printingMethods;
    private final Routines routines;
    private final ClassTables classTables;
    private final List<Function<Program, Confinement>> confinements;

    public CheckedProgram(
            BodyProvider bodies,
            Namespaces namespaces,
            Types types,
            PrintingMethods printingMethods,
            Routines routines,
            ClassTables classTables,
            List<Function<Program, Confinement>> confinements) {
        this.bodies = bodies;
        this.namespaces = namespaces;
        this.types = types;
        this.printingMethods = printingMethods;
        this.routines = routines;
        this.classTables = classTables;
        this.confinements = confinements;
    }

    /** The same program with other bodies. */
    Program showing(BodyProvider others) {
        return new CheckedProgram(others, namespaces, types, printingMethods, routines, classTables, confinements);
    }

    /** The program as lowering sees it: each body after the modules' rewriters. */
    public Program rewrittenBy(List<TreeRewriter> rewriters) {
        return rewriters.isEmpty() ? this : showing(routine -> rewrite(body(routine), rewriters));
    }

    private Body rewrite(Body original, List<TreeRewriter> rewriters) {
        Rewrite closures = new Rewrite() {
            @Override
            protected Term term(Term term) {
                return term instanceof Term.Closure(Body inner, Span span)
                        ? new Term.Closure(rewrite(inner, rewriters), span)
                        : super.term(term);
            }
        };
        Body body = closures.body(original);
        for (TreeRewriter rewriter : rewriters) {
            body = rewriter.rewrite(body, this);
        }
        return body;
    }

    @Override
    public Body body(Routine routine) {
        return bodies.bodyOf(routine);
    }

    @Override
    public VirtualTables virtualTables(ClassType type) {
        return classTables.virtualTables(type);
    }

    @Override
    public @Nullable Routine ownText(Type type) {
        Routine toStr = printingMethods.of(type);
        return toStr == null
                ? null
                : routines.instance(namespaces.function(RuntimeFunction.OWN_TEXT), List.of(type), toStr.span());
    }

    @Override
    public List<Routine> printingMethodsWithin(Type type) {
        return printingMethods.within(type);
    }

    @Override
    public boolean isConfined(Type type) {
        for (Function<Program, Confinement> rules : confinements) {
            if (rules.apply(this).confines(type)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Routine routine(LibraryName.OfFunction name) {
        return instance(namespaces.function(name));
    }

    @Override
    public Routine internalRoutine(Name name) {
        return instance(namespaces.internalFunction(name));
    }

    private Routine instance(Symbol.Function function) {
        return routines.instance(function, List.of(), function.decl().span());
    }

    @Override
    public ClassType classNamed(LibraryName.OfClass name) {
        return (ClassType) types.libraryType(name, List.of());
    }

    @Override
    public long constant(LibraryName.OfConstant name) {
        return ((Term.Constant) namespaces.constant(name).value().get()).bits();
    }

    @Override
    public Decl.@Nullable Function declaration(Routine routine) {
        Symbol.Function function = routines.declared(routine);
        return function == null ? null : function.decl();
    }

    @Override
    public Decl.ClassDecl declaration(ClassType type) {
        return ClassDefinition.of(type).decl;
    }
}
