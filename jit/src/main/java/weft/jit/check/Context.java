package weft.jit.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** One function or closure while it is being checked: where the checker is in it, and the steps made so far. */
final class Context {
    /** A loop that {@code break} and {@code continue} can name. */
    static final class Target {
        final Step.Label label = new Step.Label();
        Flow atBreak = Flow.DEAD;
    }

    /** A module's mark on a statement, and the names that were visible where it began. */
    record Region(Object mark, Scope outside) {}

    final World world;
    final Problems problems;
    final List<Bodies.Use> uses;
    final String symbol;
    /** The function around a closure. */
    final @Nullable Context outer;

    final List<Local> parameters = new ArrayList<>();
    final Deque<Region> regions = new ArrayDeque<>();
    final Labels labels = new Labels();
    Scope scope;
    Flow flow = Flow.START;
    List<Target> loops = new ArrayList<>();
    /** Null in a closure until its first {@code return} settles it. */
    @Nullable
    Type result;
    /** Whether this is a script's or an input's own code. */
    boolean entry;

    Echo echo = Echo.NONE;
    boolean inCleanUp;
    boolean emitsWords;
    int closures;
    int defaultDepth;
    /** The last expression that a module had checked. If that is a call, the module may make it later. */
    @Nullable
    Span givenToModule;
    /** In a copying closure, its copy of each variable from outside; otherwise null. */
    @Nullable
    Map<Local, Local> copies;
    /** In a copying closure, a scope whose variables outlast every call of it, if there is one. */
    @Nullable
    Scope lender;

    private final Map<Object, Integer> facts = new HashMap<>();
    private final Set<Local> captures = new LinkedHashSet<>();
    private List<Step> steps = new ArrayList<>();
    private List<Runnable> afterBlock = new ArrayList<>();
    private int depth;

    Context(World world, Scope scope, Routine routine) {
        this(world, scope, routine.symbol());
        this.result = routine.type().result();
    }

    Context(World world, Scope scope, String symbol) {
        this.world = world;
        this.scope = scope;
        this.symbol = symbol;
        this.problems = new Problems();
        this.uses = new ArrayList<>();
        this.outer = null;
    }

    /** For a closure inside {@code outer}. */
    Context(Context outer) {
        this.world = outer.world;
        this.scope = world.redefinitions.notingInClosure(outer.scope);
        this.symbol = outer.symbol + ".closure" + ++outer.closures;
        this.problems = outer.problems;
        this.uses = outer.uses;
        this.outer = outer;
    }

    /** For checking a closure again, apart from the function around it. */
    Context(Context outer, Scope scope, Routine revision) {
        this.world = outer.world;
        this.scope = scope;
        this.symbol = revision.symbol();
        this.problems = new Problems();
        this.uses = new ArrayList<>();
        this.outer = outer;
        this.result = revision.type().result();
    }

    boolean atTopLevel() {
        return entry && depth == 1;
    }

    /** The function that this is, or that this closure stands in. */
    Context outermost() {
        return outer == null ? this : outer.outermost();
    }

    void add(Step step) {
        steps.add(step);
    }

    /** The steps that {@code content} adds, as a scope of their own. */
    Step.Block block(Runnable content) {
        Scope outerScope = scope;
        scope = scope.child();
        try {
            return blockInSameScope(content);
        } finally {
            scope = outerScope;
        }
    }

    Step.Block blockInSameScope(Runnable content) {
        List<Step> outerSteps = steps;
        List<Runnable> outerChecks = afterBlock;
        steps = new ArrayList<>();
        afterBlock = new ArrayList<>();
        depth++;
        try {
            int failures = problems.failures();
            content.run();
            if (problems.failures() == failures) {
                afterBlock.forEach(problems::attempt);
            }
            return new Step.Block(steps);
        } finally {
            depth--;
            steps = outerSteps;
            afterBlock = outerChecks;
        }
    }

    /** The bit that stands for a module's fact in this function's flow. */
    int numberOf(Object fact) {
        return facts.computeIfAbsent(fact, _ -> facts.size());
    }

    void afterBlock(Runnable check) {
        afterBlock.add(check);
    }

    Local parameter(Name name, FunctionType.Parameter slot) {
        Local local = new Local(name.text(), slot.type(), slot.ref(), name.span());
        parameters.add(local);
        scope.declare(name, new Symbol.Variable(local, this));
        return local;
    }

    Local declare(Name name, Term value) {
        Local local = new Local(name.text(), value.type(), false, name.span());
        scope.declare(name, new Symbol.Variable(local, this));
        add(new Step.Declare(local, value, name.span()));
        Benchmarks.declared(this, name, local);
        return local;
    }

    /** Evaluates a term into a variable with no name, and answers a term that reads it. */
    Term hold(Term value) {
        return Local.hold(value, steps);
    }

    /** The variable as this function sees it, captured by each closure between here and its owner. */
    Local reach(Symbol.Variable variable) {
        if (variable.owner() == this || outer == null) {
            return variable.local();
        }
        Local local = outer.reach(variable);
        if (copies != null) {
            local = copies.computeIfAbsent(local, original -> copyOf(original, variable));
        }
        local.markCaptured();
        captures.add(local);
        return local;
    }

    private Local copyOf(Local original, Symbol.Variable variable) {
        Local copy = new Local(original.name(), original.type(), false, original.span());
        if (lender != null && lender.sees(variable) && !original.ref()) {
            copy.markBorrowed(original, symbol);
        }
        return copy;
    }

    /** What was visible at the start of the innermost region with this mark, or null outside any. */
    @Nullable
    Scope scopeAround(Object mark) {
        for (Region region : regions) {
            if (region.mark.equals(mark)) {
                return region.outside;
            }
        }
        return null;
    }

    boolean isCopy(Local local) {
        return (copies != null && copies.containsValue(local)) || (outer != null && outer.isCopy(local));
    }

    /** Answers the version of the routine that is to be called. */
    Routine use(Routine routine, Span span) {
        Routine callee = world.redefinitions.revisions.called(scope, routine);
        uses.add(new Bodies.Use(callee, span));
        return callee;
    }

    /** The body made of the steps that were added outside any block. */
    Body finish(Routine routine) {
        if (emitsWords) {
            routine.markWords();
        }
        Step.Block block =
                steps.size() == 1 && steps.getFirst() instanceof Step.Block only ? only : new Step.Block(steps);
        return new Body(routine, parameters, List.copyOf(captures), block);
    }
}
