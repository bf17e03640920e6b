package weft.jit.check.session;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Checked;
import weft.jit.check.api.Echo;
import weft.jit.check.body.TopLevel;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.LiveClosures;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.error.Problems;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.scope.Scope;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.types.Global;

/**
 * Makes the inputs that a session runs of its own accord: one that gives names back after an input has failed, and one that
 * releases replaced variables.
 */
public final class InternalInputs {

    private final BodyCache bodyCache;
    private final Changes changes;
    private final LiveClosures liveClosures;
    private final Rebindings rebindings;
    private final TopLevel topLevel;
    private final Redefinitions redefinitions;
    private final UnreachableGlobals unreachableGlobals;

    public InternalInputs(
            BodyCache bodyCache,
            Changes changes,
            LiveClosures liveClosures,
            Rebindings rebindings,
            TopLevel topLevel,
            Redefinitions redefinitions,
            UnreachableGlobals unreachableGlobals) {
        this.bodyCache = bodyCache;
        this.changes = changes;
        this.liveClosures = liveClosures;
        this.rebindings = rebindings;
        this.topLevel = topLevel;
        this.redefinitions = redefinitions;
        this.unreachableGlobals = unreachableGlobals;
    }

    /** After the last input has failed, gives back the names that its variables took, from {@code first} on. */
    public Checked restore(int first, Scope top, Span span) {
        for (Rebindings.Rebinding undone : rebindings.ofLastInput(first).reversed()) {
            changes.restore(undone.namespace(), undone.name(), undone.old());
            rebindings.undone(undone);
        }
        redefinitions.settle(new Problems());
        return releasing(List.of(), top, span);
    }

    /** An input that empties the replaced variables which no code can reach, or null if there are none. */
    public @Nullable Checked release(Predicate<String> running, Scope top, Span span) {
        liveClosures.sweep();
        List<Global> orphans = unreachableGlobals.find(running);
        return orphans.isEmpty() ? null : releasing(orphans, top, span);
    }

    private Checked releasing(List<Global> orphans, Scope top, Span span) {
        FunctionContext cx = topLevel.begin(top, Echo.NONE);
        Body entry = topLevel.releasing(cx, orphans, span);
        bodyCache.add(entry, cx.uses());
        return redefinitions.result(entry, false);
    }
}
