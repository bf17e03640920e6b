package weft.jit.check.dependency;

import java.util.List;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.scope.Scope;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;

/** What it takes to check a closure's text again in a session, when objects of the closure may be anywhere. */
public record ClosureText(FunctionContext outer, Scope scope, List<Name> parameters, Stmt body, List<Local> captures) {}
