package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Interruption;
import weft.jit.ir.Position;
import weft.jit.source.CompileError;
import weft.jit.tree.Step;

/**
 * The stack of what must be done on the way out: counts to drop, clean-ups to run and handlers to enter.
 *
 * <p>Each level has one landing pad, and one block for each exit that passes through it. These do that level's duty
 * and go on to the level below, so code grows with the number of levels, however many ways out there are. They are
 * made when first needed, and filled in when the level is popped.
 */
final class Scopes {
    sealed interface Duty permits Count, Deferred, Handler {}

    record Deferred(Step.CleanUp cleanUp) implements Duty {}

    /** Unwinding stops here, and goes on in {@code block}. */
    record Handler(Block block) implements Duty {}

    /**
     * Where a jump goes once the stack is down to {@code depth}.
     *
     * @param carried a count that travels with the jump, and is dropped if a duty on the way unwinds
     */
    record Exit(int depth, Block destination, @Nullable Count carried) {}

    private record Route(Exit exit, Block block, Position position) {}

    private static final class Level {
        final Duty duty;
        final @Nullable Level below;
        final int depth;
        final Position position;
        final List<Route> routes = new ArrayList<>(0);

        @Nullable
        Block pad;

        Level(Duty duty, @Nullable Level below, Position position) {
            this.duty = duty;
            this.below = below;
            this.depth = below == null ? 1 : below.depth + 1;
            this.position = position;
        }
    }

    /** A depth that nothing stands above. */
    static final int TOP = Integer.MAX_VALUE;

    /** A return that moves a variable out copies the releases above it, so there must be few. */
    private static final int MOST_RELEASES_COPIED = 8;

    /** A clean-up is copied for each kind of exit, so clean-ups inside clean-ups multiply. */
    private static final int MOST_NESTED_CLEAN_UPS = 20_000;

    private final BodyLowering body;
    private final Builder code;
    private @Nullable Level top;
    private int cleanUpDepth;
    private int nestedCleanUps;

    Scopes(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    int depth() {
        return top == null ? 0 : top.depth;
    }

    /** The builder, made ready for one instruction that may unwind. */
    Builder guarded(Interruption interruption) {
        code.setHandler(pad());
        code.setInterruption(cleanUpDepth == 0 ? interruption : Interruption.NONE);
        return code;
    }

    void push(Duty duty) {
        top = new Level(duty, top, code.position());
    }

    /** Puts a duty under all that were pushed since the stack was {@code depth} deep. */
    void insert(int depth, Duty duty) {
        List<Duty> lifted = new ArrayList<>(0);
        while (depth() > depth) {
            lifted.add(retire());
        }
        lifted.add(duty);
        restore(lifted);
    }

    /** Takes a count off the stack without dropping it. */
    void forget(Count count) {
        List<Duty> lifted = new ArrayList<>(0);
        for (Duty duty = retire(); duty != count; duty = retire()) {
            lifted.add(duty);
        }
        restore(lifted);
    }

    private void restore(List<Duty> lifted) {
        for (int i = lifted.size() - 1; i >= 0; i--) {
            push(lifted.get(i));
        }
    }

    /** Says that the counts above {@code depth} are taken on only some of the paths from the end of {@code fork}. */
    void makeOptional(int depth, Block fork) {
        for (Level level = top; level != null && level.depth > depth; level = level.below) {
            ((Count) level.duty).makeOptional(code, fork);
        }
    }

    /** Does the duties above {@code depth} here, and removes them. */
    void popTo(int depth) {
        while (depth() > depth) {
            perform(retire());
        }
    }

    /** Does the duties above {@code depth} here, and keeps them for another path. */
    void performTo(int depth) {
        Level saved = top;
        while (top != null && top.depth > depth) {
            Duty duty = top.duty;
            top = top.below;
            perform(duty);
        }
        top = saved;
    }

    /** Ends the current block with a jump that does every duty on its way to the exit. */
    void leave(Exit exit) {
        if (top == null || top.depth == exit.depth()) {
            code.jump(exit.destination());
            return;
        }
        for (Route route : top.routes) {
            if (route.exit().destination() == exit.destination()) {
                code.jump(route.block());
                return;
            }
        }
        Route route = new Route(exit, code.newBlock(), code.position());
        top.routes.add(route);
        code.jump(route.block());
    }

    /**
     * If only a few releases stand above a count: does them, and runs {@code handOver}, which must leave, with that
     * count off the stack. Answers whether it did.
     */
    boolean leaveWith(Count count, Runnable handOver) {
        Level holder = top;
        for (int above = 0; holder != null && holder.duty != count; above++) {
            if (above == MOST_RELEASES_COPIED || holder.duty instanceof Deferred) {
                return false;
            }
            holder = holder.below;
        }
        if (holder == null) {
            return false;
        }
        performTo(holder.depth);
        Level saved = top;
        top = holder.below;
        handOver.run();
        top = saved;
        return true;
    }

    /** Drops a count that is not on the stack. */
    void release(Instruction reference, boolean inert) {
        if (reference.op().isFloating()) {
            return;
        }
        if (inert) {
            code.releaseInert(reference);
        } else {
            guarded(Interruption.NONE).release(reference);
        }
    }

    private @Nullable Block pad() {
        if (top == null) {
            return null;
        }
        if (top.duty instanceof Handler(Block block)) {
            return block;
        }
        if (top.pad == null) {
            top.pad = code.newBlock();
        }
        return top.pad;
    }

    private void perform(Duty duty) {
        if (!code.isReachable()) {
            return;
        }
        switch (duty) {
            case Count count -> release(count.reference(code), count.isInert());
            case Deferred(Step.CleanUp cleanUp) -> run(cleanUp, cleanUp.onExit());
            case Handler _ -> {}
        }
    }

    private void run(Step.CleanUp cleanUp, Step.Block block) {
        if (cleanUpDepth > 0 && ++nestedCleanUps > MOST_NESTED_CLEAN_UPS) {
            throw new CompileError(
                    cleanUp.span(), "clean-ups are nested too deeply", "move the inner ones into a function");
        }
        Position position = code.position();
        int shield = cleanUp.interruptible() && block == cleanUp.onExit() ? 0 : 1;
        cleanUpDepth += shield;
        body.steps.block(block);
        cleanUpDepth -= shield;
        code.setPosition(position);
    }

    /** Removes the top level, and fills in its blocks. The builder is left where it was. */
    private Duty retire() {
        Level level = Objects.requireNonNull(top);
        top = level.below;
        if (level.pad == null && level.routes.isEmpty()) {
            return level.duty;
        }
        Block resumed = code.currentBlock();
        Position position = code.position();
        for (Route route : level.routes) {
            code.switchTo(route.block());
            code.setPosition(route.position());
            fillRoute(level.duty, route.exit());
        }
        if (level.pad != null) {
            code.switchTo(level.pad);
            code.setPosition(level.position);
            fillPad(level.duty);
        }
        code.switchTo(resumed);
        code.setPosition(position);
        return level.duty;
    }

    private void fillRoute(Duty duty, Exit exit) {
        Count carried = exit.carried();
        if (carried == null) {
            perform(duty);
        } else {
            push(carried);
            perform(duty);
            retire();
        }
        leave(exit);
    }

    private void fillPad(Duty duty) {
        switch (duty) {
            case Count count -> code.releaseQuietly(count.reference(code));
            case Deferred(Step.CleanUp cleanUp) -> runWhileUnwinding(cleanUp);
            case Handler _ -> throw new IllegalStateException("a handler is its own pad");
        }
        Block next = pad();
        if (next == null) {
            code.unwind();
        } else {
            code.jump(next);
        }
    }

    private void runWhileUnwinding(Step.CleanUp cleanUp) {
        Block failed = code.newBlock();
        Block done = code.newBlock();
        push(new Handler(failed));
        run(cleanUp, cleanUp.onUnwind());
        retire();
        code.jump(done);
        code.switchTo(failed);
        if (code.isReachable()) {
            body.calls.call(body.program.routine(RuntimeFunction.SUPPRESS), Interruption.NONE);
            code.jump(done);
        }
        code.switchTo(done);
    }
}
