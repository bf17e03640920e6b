package weft.jit.check;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.Binding;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.parser.Template;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** The checker as a module sees it. */
record HookSite(Context cx, Span span) implements Site {
    @Override
    public Term check(Expr expression) {
        cx.givenToModule = expression.span();
        return Expressions.check(cx, expression, null);
    }

    @Override
    public Term checkDropped(Expr expression) {
        cx.givenToModule = expression.span();
        return Expressions.dropped(cx, expression);
    }

    @Override
    public Term convert(Expr expression, Type type) {
        return Expressions.as(cx, expression, type);
    }

    @Override
    public Type resolve(TypeExpr type) {
        return cx.world.types.valueType(type, cx.scope);
    }

    @Override
    public void add(Stmt statement) {
        Statements.check(cx, statement);
    }

    @Override
    public List<Stmt> statements(String template, Map<String, ? extends Node> holes) {
        return Template.statements(template, holes, span, cx.world.teachings.grammar);
    }

    @Override
    public Expr expression(String template, Map<String, ? extends Node> holes) {
        return Template.expression(template, holes, span, cx.world.teachings.grammar);
    }

    @Override
    public void cleanUp(Stmt statement) {
        Step.Block block = Statements.cleanUp(cx, statement);
        cx.add(new Step.CleanUp(block, block, false, span));
    }

    @Override
    public void onLeaving(Stmt normally, Stmt unwinding) {
        cx.add(new Step.CleanUp(Statements.cleanUp(cx, normally), Statements.cleanUp(cx, unwinding), true, span));
    }

    @Override
    public void afterBlock(Runnable check) {
        cx.afterBlock(check);
    }

    @Override
    public Expr hold(Term value) {
        return new Typed(cx.hold(value));
    }

    @Override
    public Expr newGlobal(Type type) {
        Global global = Variables.newGlobal(cx, "$hidden", type);
        global.requireCell();
        return new Typed(new Term.Read(new Place.OfGlobal(global), span));
    }

    @Override
    public Term.Sequence copyingClosure(Stmt.Block body, @Nullable Object region) {
        return Closures.copying(cx, body, region == null ? null : cx.scopeAround(region));
    }

    @Override
    public void bind(Name name, Binding binding) {
        declare(name, new Symbol.Taught(binding, null));
    }

    @Override
    public void bindWithConstant(Name name, Expr value, Type type, Function<Supplier<Term>, Binding> binding) {
        Decl.Const decl = new Decl.Const(List.of(), new Resolved(type, span), name, value, "", span);
        Symbol.Constant constant = Declarations.constant(cx.world, cx.scope, decl, cx.scope.namespace);
        constant.value().get();
        declare(name, new Symbol.Taught(binding.apply(constant.value()::get), constant));
    }

    private void declare(Name name, Symbol symbol) {
        if (Variables.isGlobal(cx, name)) {
            cx.world.declarations.define(cx.scope.namespace, name, symbol);
        } else {
            cx.scope.declare(name, symbol);
        }
    }

    @Override
    public void abandon(Name name) {
        Variables.markBroken(cx, name);
    }

    @Override
    public @Nullable Binding binding(Name name) {
        return cx.scope.find(name) instanceof Symbol.Taught taught ? taught.binding() : null;
    }

    @Override
    public Object function() {
        return cx;
    }

    @Override
    public @Nullable String functionName() {
        Context outermost = cx.outermost();
        return outermost.entry ? null : Symbols.display(outermost.symbol);
    }

    @Override
    public boolean inEntry() {
        return cx.entry;
    }

    @Override
    public boolean atTopLevel() {
        return cx.atTopLevel();
    }

    @Override
    public boolean inSession() {
        return cx.world.session;
    }

    @Override
    public void establish(Object fact) {
        cx.flow = cx.flow.with(cx.numberOf(fact));
    }

    @Override
    public boolean holds(Object fact) {
        return cx.flow.holds(cx.numberOf(fact));
    }

    @Override
    public void addInRegion(Object region, Stmt statement) {
        cx.regions.push(new Context.Region(region, cx.scope));
        try {
            cx.add(Statements.block(cx, statement));
        } finally {
            cx.regions.pop();
        }
    }

    @Override
    public boolean isIn(Object region) {
        return cx.scopeAround(region) != null;
    }
}
