package weft.jit.check.declaration;

import java.util.List;
import weft.jit.check.scope.Inclusions;
import weft.jit.check.scope.Scope;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;

/** Decides which of one file's top-level declarations only that file can see. */
final class FilePrivacy {
    private enum Main {
        /** It is the program's, however it is marked. */
        RUNS,
        /** It is the program's, unless it is private. */
        MAY_RUN,
        /** The file is imported, or one that includes it has a {@code main} of its own. */
        GIVES_WAY
    }

    private final Inclusions inclusions;
    private final List<Stmt> statements;
    private final Main main;

    /** Of a script or an input. */
    FilePrivacy(Inclusions inclusions, List<Stmt> statements) {
        this(inclusions, statements, Main.RUNS);
    }

    private FilePrivacy(Inclusions inclusions, List<Stmt> statements, Main main) {
        this.inclusions = inclusions;
        this.statements = statements;
        this.main = main;
    }

    /** That of a file which this one reads. */
    FilePrivacy of(Decl.Include include) {
        boolean givesWay = main == Main.GIVES_WAY || include.imported() || hasMain();
        return new FilePrivacy(inclusions, include.statements(), givesWay ? Main.GIVES_WAY : Main.MAY_RUN);
    }

    private boolean hasMain() {
        for (Stmt statement : statements) {
            if (isMain(statement)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMain(Stmt statement) {
        return statement instanceof Decl.Function function
                && function.name().text().equals("main");
    }

    /** The scope that a statement declares its name in. What is typed at the prompt is in no file, and is not hidden. */
    Scope scopeOf(Stmt statement, Scope scope) {
        if (scope.namespace.library) {
            return scope;
        }
        boolean hidden = statement.isPrivate();
        if (isMain(statement) && scope.namespace.isRoot() && main != Main.MAY_RUN) {
            hidden = main == Main.GIVES_WAY;
        }
        Node name = hidden ? nameOf(statement) : null;
        return name != null && inclusions.isFile(name.span().writtenIn())
                ? scope.inside(scope.namespace.openPrivatePart(name.span().writtenIn()), null, List.of())
                : scope;
    }

    private static Node nameOf(Stmt statement) {
        return switch (statement) {
            case Decl.Function it -> it.name();
            case Decl.ClassDecl it -> it.name();
            case Decl.EnumDecl it -> it.name();
            case Decl.Alias it -> it.name();
            case Decl.Const it -> it.name();
            case Stmt.Unpack it -> it.target();
            default -> ((Stmt.Variable) statement).name();
        };
    }
}
