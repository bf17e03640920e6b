package weft.jit.check.statement;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.check.declaration.Definitions;
import weft.jit.check.expression.Closures;
import weft.jit.check.expression.Expressions;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Types;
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
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Template;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/** Makes the {@link Site} through which a module uses the checker at one place. */
public final class Sites {

    private final Mode mode;
    private final Types types;
    private final Expressions expressions;
    private final StatementChecker statements;
    private final Closures closures;
    private final Definitions definitions;
    private final Globals globals;
    private final Variables variables;
    private final Supplier<Grammar> grammar;

    public Sites(
            Mode mode,
            Types types,
            Expressions expressions,
            StatementChecker statements,
            Closures closures,
            Definitions definitions,
            Globals globals,
            Variables variables,
            Supplier<Grammar> grammar) {
        this.mode = mode;
        this.types = types;
        this.expressions = expressions;
        this.statements = statements;
        this.closures = closures;
        this.definitions = definitions;
        this.globals = globals;
        this.variables = variables;
        this.grammar = grammar;
    }

    Site at(FunctionContext cx, Span span) {
        return new HookSite(cx, span);
    }

    private final class HookSite implements Site {
        private final FunctionContext cx;
        private final Span span;

        HookSite(FunctionContext cx, Span span) {
            this.cx = cx;
            this.span = span;
        }

        @Override
        public Span span() {
            return span;
        }

        @Override
        public Term check(Expr expression) {
            cx.giveToModule(expression.span());
            return expressions.check(cx, expression, null);
        }

        @Override
        public Term checkDropped(Expr expression) {
            cx.giveToModule(expression.span());
            return expressions.dropped(cx, expression);
        }

        @Override
        public Term convert(Expr expression, Type type) {
            return expressions.as(cx, expression, type);
        }

        @Override
        public Type resolve(TypeExpr type) {
            return types.valueType(type, cx.scope());
        }

        @Override
        public void add(Stmt statement) {
            statements.check(cx, statement);
        }

        @Override
        public List<Stmt> statements(String template, Map<String, ? extends Node> holes) {
            return Template.statements(template, holes, span, grammar.get());
        }

        @Override
        public Expr expression(String template, Map<String, ? extends Node> holes) {
            return Template.expression(template, holes, span, grammar.get());
        }

        @Override
        public void cleanUp(Stmt statement) {
            Step.Block block = later(statement);
            cx.add(new Step.CleanUp(block, block, false, span));
        }

        @Override
        public void onLeaving(Stmt normally, Stmt unwinding) {
            cx.add(new Step.CleanUp(later(normally), later(unwinding), true, span));
        }

        @Override
        public void afterBlock(Runnable check) {
            cx.blocks().afterBlock(check);
        }

        @Override
        public Expr hold(Term value) {
            return new Typed(cx.hold(value));
        }

        @Override
        public Expr newGlobal(Type type) {
            Global global = globals.newGlobal(cx, "$hidden", type);
            global.requireCell();
            return new Typed(new Term.Read(new Place.OfGlobal(global), span));
        }

        @Override
        public Term.Sequence copyingClosure(Stmt.Block body, @Nullable Object region) {
            return closures.copying(
                    cx, body, region == null ? null : cx.regions().scopeAround(region));
        }

        @Override
        public void bind(Name name, Binding binding) {
            declare(name, new Symbol.ModuleBinding(binding, null));
        }

        @Override
        public void bindWithConstant(Name name, Expr value, Type type, Function<Supplier<Term>, Binding> binding) {
            Decl.Const decl = new Decl.Const(List.of(), new Resolved(type, span), name, value, "", span);
            Symbol.Constant constant = definitions.constant(cx.scope(), decl, cx.scope().namespace);
            constant.value().get();
            declare(name, new Symbol.ModuleBinding(binding.apply(constant.value()::get), constant));
        }

        private void declare(Name name, Symbol symbol) {
            if (Variables.isGlobal(cx, name)) {
                definitions.define(cx.scope().namespace, name, symbol);
            } else {
                cx.scope().declare(name, symbol);
            }
        }

        @Override
        public void abandon(Name name) {
            variables.markErroneous(cx, name);
        }

        @Override
        public @Nullable Binding binding(Name name) {
            return cx.scope().find(name) instanceof Symbol.ModuleBinding bound ? bound.binding() : null;
        }

        @Override
        public Object function() {
            return cx;
        }

        @Override
        public @Nullable String functionName() {
            FunctionContext outermost = cx.outermost();
            return outermost.isEntry() ? null : Symbols.display(outermost.symbol());
        }

        @Override
        public boolean inEntry() {
            return cx.isEntry();
        }

        @Override
        public boolean atTopLevel() {
            return cx.atTopLevel();
        }

        @Override
        public boolean inSession() {
            return mode.isSession();
        }

        @Override
        public void establish(Object fact) {
            cx.flow().establish(fact);
        }

        @Override
        public boolean holds(Object fact) {
            return cx.flow().holds(fact);
        }

        @Override
        public void addInRegion(Object region, Stmt statement) {
            cx.regions().enter(region, cx.scope());
            try {
                cx.add(statements.block(cx, statement));
            } finally {
                cx.regions().leave();
            }
        }

        @Override
        public boolean isIn(Object region) {
            return cx.regions().scopeAround(region) != null;
        }

        /** Checks a statement that runs later, when its block is left. */
        private Step.Block later(Stmt statement) {
            return cx.flow().cleanUp(() -> statements.block(cx, statement));
        }
    }
}
