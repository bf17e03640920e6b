package weft.jit.lower.ownership;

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
import weft.jit.ir.ValueType;
import weft.jit.source.CompileError;
import weft.jit.tree.Step;

/**
 * The clean-ups that are pending at the point being lowered: references to release, deferred blocks to run and handlers
 * to enter.
 *
 * <p>Each level has one landing pad, and one block for each exit that passes through it. These run that level's
 * clean-up and go on to the level below, so code grows with the number of levels, however many ways out there are. They
 * are made when first needed, and filled in when the level is popped.
 */
public final class CleanUpStack {
    public sealed interface CleanUp permits OwnedReference, Deferred, Handler {}

    /** Emits the code of a deferred block, which is copied into each way out of its scope. */
    public interface BlockEmitter {
        void block(Step.Block block);

        /** Reports and drops the unwinding that has come out of a block which was itself run by an unwinding. */
        void suppressUnwinding();
    }

    /** A block to run, as {@code defer} adds. */
    public record Deferred(Step.CleanUp source, BlockEmitter emitter) implements CleanUp {}

    /** Unwinding stops here, and goes on in {@code block}. */
    public record Handler(Block block) implements CleanUp {}

    /**
     * Where a jump goes once the stack is down to {@code depth}.
     *
     * @param carried the references that travel with the jump, and are released if a clean-up on the way unwinds
     */
    public record Exit(int depth, Block destination, List<OwnedReference> carried) {}

    /** The block in which the jumps to one exit enter a level. */
    private record ExitPath(Exit exit, Block block, Position position) {}

    private static final class Level {
        final CleanUp cleanUp;
        final @Nullable Level below;
        final int depth;
        final Position position;
        final List<ExitPath> exitPaths = new ArrayList<>(0);

        @Nullable
        Block landingPad;

        Level(CleanUp cleanUp, @Nullable Level below, Position position) {
            this.cleanUp = cleanUp;
            this.below = below;
            this.depth = below == null ? 1 : below.depth + 1;
            this.position = position;
        }
    }

    /** A depth that nothing stands above. */
    public static final int TOP = Integer.MAX_VALUE;

    /** A return that moves a variable out copies the releases above it, so there must be few. */
    private static final int MOST_RELEASES_COPIED = 8;

    /** A clean-up is copied for each kind of exit, so clean-ups inside clean-ups multiply. */
    private static final int MOST_NESTED_CLEAN_UPS = 20_000;

    private final Builder code;
    private @Nullable Level top;

    /** How many deferred blocks that nothing may interrupt are being emitted. */
    private int uninterruptibleDepth;

    private int nestedCleanUps;

    public CleanUpStack(Builder code) {
        this.code = code;
    }

    public int depth() {
        return top == null ? 0 : top.depth;
    }

    /** The builder, set up for one instruction that may unwind to the current landing pad. */
    public Builder mayUnwind(Interruption interruption) {
        code.setHandler(landingPad());
        code.setInterruption(uninterruptibleDepth == 0 ? interruption : Interruption.NONE);
        return code;
    }

    public void push(CleanUp cleanUp) {
        top = new Level(cleanUp, top, code.position());
    }

    /** Puts references under all that was pushed since the stack was {@code depth} deep. The first is released first. */
    public void insert(int depth, List<OwnedReference> owned) {
        if (owned.isEmpty()) {
            return;
        }
        List<CleanUp> above = new ArrayList<>(0);
        while (depth() > depth) {
            above.add(pop());
        }
        above.addAll(owned);
        pushBack(above);
    }

    /** Takes a reference off the stack without releasing it. */
    public void remove(OwnedReference owned) {
        List<CleanUp> above = new ArrayList<>(0);
        for (CleanUp cleanUp = pop(); cleanUp != owned; cleanUp = pop()) {
            above.add(cleanUp);
        }
        pushBack(above);
    }

    private void pushBack(List<CleanUp> above) {
        for (int i = above.size() - 1; i >= 0; i--) {
            push(above.get(i));
        }
    }

    /**
     * Says that the references above {@code depth} are owned on only some of the paths from the end of {@code fork}.
     */
    public void makeConditional(int depth, Block fork) {
        for (Level level = top; level != null && level.depth > depth; level = level.below) {
            ((OwnedReference) level.cleanUp).makeConditional(code, fork);
        }
    }

    /** Emits the clean-ups above {@code depth} here, and removes them. */
    public void popTo(int depth) {
        while (depth() > depth) {
            emit(pop());
        }
    }

    /** Emits the clean-ups above {@code depth} here, and keeps them for another path. */
    public void emitTo(int depth) {
        Level saved = top;
        while (top != null && top.depth > depth) {
            CleanUp cleanUp = top.cleanUp;
            top = top.below;
            emit(cleanUp);
        }
        top = saved;
    }

    /** Ends the current block with a jump that runs every clean-up on its way to the exit. */
    public void jumpOut(Exit exit) {
        if (top == null || top.depth == exit.depth()) {
            code.jump(exit.destination());
            return;
        }
        for (ExitPath path : top.exitPaths) {
            if (path.exit().destination() == exit.destination()) {
                code.jump(path.block());
                return;
            }
        }
        ExitPath path = new ExitPath(exit, code.newBlock(), code.position());
        top.exitPaths.add(path);
        code.jump(path.block());
    }

    /**
     * Leaves the scope of a variable without releasing its references. That emits the releases above them, and then runs
     * {@code moveOut}, which must jump away. It answers false, and does nothing, unless those are only a few releases.
     */
    public boolean jumpOutMoving(List<OwnedReference> owned, Runnable moveOut) {
        Level level = top;
        for (int copied = 0; level != null && level.cleanUp != owned.getFirst(); copied++) {
            if (copied == MOST_RELEASES_COPIED || level.cleanUp instanceof Deferred) {
                return false;
            }
            level = level.below;
        }
        if (level == null) {
            return false;
        }
        Level below = level;
        for (OwnedReference each : owned) {
            if (below == null || below.cleanUp != each) {
                return false;
            }
            below = below.below;
        }
        emitTo(level.depth);
        Level saved = top;
        top = below;
        moveOut.run();
        top = saved;
        return true;
    }

    /** Releases a reference that is not on the stack. */
    void release(OwnedReference owned) {
        Instruction reference = owned.reference(code);
        if (reference.op().isFloating()) {
            return;
        }
        if (owned.release() instanceof OwnedReference.Release.Large(Instruction descriptor)) {
            releaseLarge(RuntimeFunction.RELEASE_VALUE, descriptor, reference);
        } else if (owned.isInert()) {
            code.releaseInert(reference);
        } else {
            mayUnwind(Interruption.NONE).release(reference);
        }
    }

    private void releaseQuietly(OwnedReference owned) {
        if (owned.release() instanceof OwnedReference.Release.Large(Instruction descriptor)) {
            releaseLarge(RuntimeFunction.RELEASE_VALUE_QUIETLY, descriptor, owned.reference(code));
        } else {
            code.releaseQuietly(owned.reference(code));
        }
    }

    private void releaseLarge(RuntimeFunction function, Instruction descriptor, Instruction value) {
        mayUnwind(Interruption.NONE).call(function.symbol(), ValueType.VOID, descriptor, value);
    }

    private @Nullable Block landingPad() {
        if (top == null) {
            return null;
        }
        if (top.cleanUp instanceof Handler(Block block)) {
            return block;
        }
        if (top.landingPad == null) {
            top.landingPad = code.newBlock();
        }
        return top.landingPad;
    }

    private void emit(CleanUp cleanUp) {
        if (!code.isReachable()) {
            return;
        }
        switch (cleanUp) {
            case OwnedReference owned -> release(owned);
            case Deferred deferred -> run(deferred, deferred.source().onExit());
            case Handler _ -> {}
        }
    }

    private void run(Deferred deferred, Step.Block block) {
        Step.CleanUp source = deferred.source();
        if (uninterruptibleDepth > 0 && ++nestedCleanUps > MOST_NESTED_CLEAN_UPS) {
            throw new CompileError(
                    source.span(), "clean-ups are nested too deeply", "move the inner ones into a function");
        }
        Position position = code.position();
        int uninterruptible = source.interruptible() && block == source.onExit() ? 0 : 1;
        uninterruptibleDepth += uninterruptible;
        deferred.emitter().block(block);
        uninterruptibleDepth -= uninterruptible;
        code.setPosition(position);
    }

    /** Removes the top level, and fills in its blocks. The builder is left where it was. */
    private CleanUp pop() {
        Level level = Objects.requireNonNull(top);
        top = level.below;
        if (level.landingPad == null && level.exitPaths.isEmpty()) {
            return level.cleanUp;
        }
        Block resumed = code.currentBlock();
        Position position = code.position();
        for (ExitPath path : level.exitPaths) {
            code.switchTo(path.block());
            code.setPosition(path.position());
            fillExitPath(level.cleanUp, path.exit());
        }
        if (level.landingPad != null) {
            code.switchTo(level.landingPad);
            code.setPosition(level.position);
            fillLandingPad(level.cleanUp);
        }
        code.switchTo(resumed);
        code.setPosition(position);
        return level.cleanUp;
    }

    private void fillExitPath(CleanUp cleanUp, Exit exit) {
        int depth = depth();
        insert(depth, exit.carried());
        emit(cleanUp);
        while (depth() > depth) {
            pop();
        }
        jumpOut(exit);
    }

    private void fillLandingPad(CleanUp cleanUp) {
        switch (cleanUp) {
            case OwnedReference owned -> releaseQuietly(owned);
            case Deferred deferred -> runWhileUnwinding(deferred);
            case Handler _ -> throw new IllegalStateException("a handler is its own landing pad");
        }
        Block next = landingPad();
        if (next == null) {
            code.unwind();
        } else {
            code.jump(next);
        }
    }

    private void runWhileUnwinding(Deferred deferred) {
        Block failed = code.newBlock();
        Block done = code.newBlock();
        push(new Handler(failed));
        run(deferred, deferred.source().onUnwind());
        pop();
        code.jump(done);
        code.switchTo(failed);
        if (code.isReachable()) {
            deferred.emitter().suppressUnwinding();
            code.jump(done);
        }
        code.switchTo(done);
    }
}
