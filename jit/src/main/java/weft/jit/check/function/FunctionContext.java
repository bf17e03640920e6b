package weft.jit.check.function;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Echo;
import weft.jit.check.error.Problems;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * One function or closure while it is being checked. It holds that function's state alone, and leads to nothing about the
 * rest of the program: a rule gets that through its constructor.
 */
public final class FunctionContext {
    private final String symbol;
    private final @Nullable FunctionContext outer;
    private final Problems problems;
    private final List<Use> uses;
    private final Frame frame;
    private final BlockBuilder blocks;
    private final ControlFlow flow = new ControlFlow();
    private final Regions regions = new Regions();
    private final Labels labels = new Labels();
    private final Indexings indexings = new Indexings();
    private final PendingReturns pendingReturns = new PendingReturns();
    private final Set<String> boundByIs = new HashSet<>();

    /** Null unless this is the top-level code of a script or an input. */
    private final @Nullable Echo echo;

    private Scope scope;
    private @Nullable Type result;
    private boolean emitsWords;
    private boolean inInitialiser;
    private int closures;
    private int defaultDepth;
    private @Nullable Span givenToModule;

    private FunctionContext(
            Scope scope,
            String symbol,
            @Nullable FunctionContext outer,
            Problems problems,
            List<Use> uses,
            @Nullable Echo echo) {
        this.scope = scope;
        this.symbol = symbol;
        this.outer = outer;
        this.problems = problems;
        this.uses = uses;
        this.echo = echo;
        this.frame = new Frame(symbol, outer == null ? null : outer.frame);
        this.blocks = new BlockBuilder(problems);
    }

    /** For an expression that stands in no function, such as a constant. */
    public static FunctionContext ofExpression(Scope scope, String symbol) {
        return new FunctionContext(scope, symbol, null, new Problems(), new ArrayList<>(), null);
    }

    public static FunctionContext ofRoutine(Scope scope, Routine routine) {
        FunctionContext cx = ofExpression(scope, routine.symbol());
        cx.setResult(routine.type().result());
        return cx;
    }

    public static FunctionContext ofTopLevel(Scope scope, String symbol, Echo echo) {
        FunctionContext cx = new FunctionContext(scope, symbol, null, new Problems(), new ArrayList<>(), echo);
        cx.setResult(Primitive.I64);
        return cx;
    }

    /** For a closure in this function, whose errors and uses are this function's too. */
    public FunctionContext closure(Scope inner) {
        return new FunctionContext(inner, symbol + ".closure" + ++closures, this, problems, uses, null);
    }

    /** For checking one of this function's closures again, apart from the function. */
    public FunctionContext revisedClosure(Scope inner, Routine revision) {
        FunctionContext cx =
                new FunctionContext(inner, revision.symbol(), this, new Problems(), new ArrayList<>(), null);
        cx.setResult(revision.type().result());
        return cx;
    }

    public String symbol() {
        return symbol;
    }

    public Problems problems() {
        return problems;
    }

    /** Each place so far where it needs another routine. */
    public List<Use> uses() {
        return uses;
    }

    public Frame frame() {
        return frame;
    }

    public BlockBuilder blocks() {
        return blocks;
    }

    public ControlFlow flow() {
        return flow;
    }

    public Regions regions() {
        return regions;
    }

    public Labels labels() {
        return labels;
    }

    public Indexings indexings() {
        return indexings;
    }

    public PendingReturns pendingReturns() {
        return pendingReturns;
    }

    /** Whether this is a function or a closure, and not top-level code or an expression that stands alone. */
    public boolean canReturn() {
        return !isEntry() && (outer != null || result != null) && defaultDepth == 0 && !inInitialiser;
    }

    public Scope scope() {
        return scope;
    }

    public void setScope(Scope scope) {
        this.scope = scope;
    }

    /** Null in a closure until its first {@code return} settles it. */
    public @Nullable Type result() {
        return result;
    }

    public void setResult(@Nullable Type result) {
        this.result = result;
    }

    /** Whether this is a script's or an input's own code, outside any function or closure. */
    public boolean isEntry() {
        return echo != null;
    }

    /** Whether this is the outermost block of such code, where variables are globals. */
    public boolean atTopLevel() {
        return isEntry() && blocks.depth() == 1;
    }

    public Echo echo() {
        return echo == null ? Echo.NONE : echo;
    }

    public boolean isNamedFunction() {
        return !isEntry() && outer == null && result != null;
    }

    /** The function that this is, or that this closure stands in. */
    public FunctionContext outermost() {
        return outer == null ? this : outer.outermost();
    }

    public boolean emitsWords() {
        return emitsWords;
    }

    public void markEmitsWords() {
        emitsWords = true;
    }

    /** How many parameters' default values are being checked here, one inside another. */
    public int defaultDepth() {
        return defaultDepth;
    }

    /** Checks part of a default value in the scope where that was written. */
    public Term inDefaultValue(Scope written, Supplier<Term> value) {
        Scope caller = scope;
        scope = written;
        defaultDepth++;
        try {
            return value.get();
        } finally {
            defaultDepth--;
            scope = caller;
        }
    }

    /** Checks a field's initialiser. It becomes part of the routine that makes the object, and may not return from it. */
    public Term inFieldInitialiser(Supplier<Term> value) {
        inInitialiser = true;
        try {
            return value.get();
        } finally {
            inInitialiser = false;
        }
    }

    /** Remembers a name that an {@code is} binds, to explain a use of it where it is not visible. */
    public void noteBoundByIs(String name) {
        boundByIs.add(name);
    }

    public boolean wasBoundByIs(String name) {
        return boundByIs.contains(name) || (outer != null && outer.wasBoundByIs(name));
    }

    public void giveToModule(Span expression) {
        givenToModule = expression;
    }

    /** Whether this is the last expression that a module had checked. If it is a call, the module may make it later. */
    public boolean isGivenToModule(Span expression) {
        return expression.equals(givenToModule);
    }

    public void add(Step step) {
        blocks.add(step);
    }

    /** Evaluates a term into a variable with no name, and returns a term that reads it. */
    public Term hold(Term value) {
        return blocks.hold(value);
    }

    /** The steps that {@code content} adds, as a block with a scope of its own. */
    public Step.Block block(Runnable content) {
        Scope outerScope = scope;
        scope = scope.child();
        try {
            return blocks.nested(content);
        } finally {
            scope = outerScope;
        }
    }

    public Local parameter(Name name, FunctionType.Parameter slot) {
        Local local = new Local(name.text(), slot.type(), slot.ref(), name.span());
        frame.addParameter(local);
        bind(name, local);
        return local;
    }

    /** Makes a name in the current scope stand for a variable of this function. */
    public void bind(Name name, Local local) {
        scope.declare(name, new Symbol.Variable(local, frame));
    }

    public Body finish(Routine routine) {
        if (emitsWords) {
            routine.markWords();
        }
        return new Body(routine, frame.parameters(), frame.captures(), blocks.finish());
    }
}
