package weft.jit.check;

import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.hooks.TreeRewriter;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The program as lowering sees it: each body after the modules' rewriters. */
record Rewritten(World world) implements Program {
    @Override
    public Body body(Routine routine) {
        return world.teachings.rewriters.isEmpty() ? world.body(routine) : rewrite(world.body(routine));
    }

    private Body rewrite(Body original) {
        Rewrite closures = new Rewrite() {
            @Override
            protected Term term(Term term) {
                return term instanceof Term.Closure(Body inner, Span span)
                        ? new Term.Closure(rewrite(inner), span)
                        : super.term(term);
            }
        };
        Body body = closures.body(original);
        for (TreeRewriter rewriter : world.teachings.rewriters) {
            body = rewriter.rewrite(body, world);
        }
        return body;
    }

    @Override
    public Behaviour behaviour(ClassType type) {
        return world.behaviour(type);
    }

    @Override
    public boolean isConfined(Type type) {
        return world.isConfined(type);
    }

    @Override
    public Routine routine(LibraryName.OfFunction name) {
        return world.routine(name);
    }

    @Override
    public Routine internalRoutine(Name name) {
        return world.internalRoutine(name);
    }

    @Override
    public ClassType classNamed(LibraryName.OfClass name) {
        return world.classNamed(name);
    }

    @Override
    public long constant(LibraryName.OfConstant name) {
        return world.constant(name);
    }

    @Override
    public Decl.@Nullable Function declaration(Routine routine) {
        return world.declaration(routine);
    }

    @Override
    public Decl.ClassDecl declaration(ClassType type) {
        return world.declaration(type);
    }
}
