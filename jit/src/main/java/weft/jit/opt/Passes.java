package weft.jit.opt;

import java.util.List;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.expand.Expansion;
import weft.jit.opt.expand.IfConversion;
import weft.jit.opt.expand.StrengthReduction;
import weft.jit.opt.expand.SwitchExpansion;
import weft.jit.opt.inline.Inlining;
import weft.jit.opt.inline.Recursion;
import weft.jit.opt.loop.Addressing;
import weft.jit.opt.loop.InvariantMotion;
import weft.jit.opt.loop.LoopRotation;
import weft.jit.opt.loop.StripMining;
import weft.jit.opt.ownership.Counts;
import weft.jit.opt.ownership.Loans;
import weft.jit.opt.scalar.FreshObjects;
import weft.jit.opt.scalar.ImmutableScalars;
import weft.jit.opt.scalar.MutableScalars;
import weft.jit.opt.simplify.BranchBypass;
import weft.jit.opt.simplify.Conditions;
import weft.jit.opt.simplify.LoadForwarding;
import weft.jit.opt.simplify.Simplification;
import weft.jit.opt.simplify.ValueNumbering;

/** The whole optimiser, in order. The driver simplifies a function again after each pass that changes it. */
public final class Passes {
    public static final Pass SIMPLIFY = simplifying("simplify", Simplification::run);

    /** These keep counts and objects as operations. Their result is what callers summarise and inline. */
    public static final List<Pass> EARLY = List.of(
            SIMPLIFY,
            required("inline-marked", Inlining::marked),
            optional("inline", Inlining::run),
            simplifying("variants", ImmutableScalars::run),
            simplifying("bypass", BranchBypass::run),
            optional("conditions", Conditions::run),
            optional("scalars", MutableScalars::run),
            optional("fresh", FreshObjects::run),
            optional("counts", Counts::run),
            optional("number", ValueNumbering::run),
            optional("loads", LoadForwarding::run),
            optional("number-again", ValueNumbering::run),
            optional("last-conditions", Conditions::runWithCounts));

    /** These make the code of one function, for the back end alone. */
    public static final List<Pass> LATE = List.of(
            optional("recursion", Recursion::run),
            optional("loans", Loans::run),
            required("switches", SwitchExpansion::run),
            optional("strip-mine", StripMining::run),
            optional("rotate", LoopRotation::run),
            required("expand", Expansion::run),
            simplifying("late-bypass", BranchBypass::run),
            optional("late-conditions", Conditions::run),
            optional("strength", StrengthReduction::run),
            optional("addresses", Addressing::run),
            optional("late-number", ValueNumbering::run),
            optional("late-loads", LoadForwarding::run),
            optional("select", IfConversion::run),
            optional("hoist", InvariantMotion::run),
            optional("late-number-again", ValueNumbering::run),
            required("cold", ColdPaths::run));

    private Passes() {}

    private static Pass optional(String name, Pass.Transform transform) {
        return new Pass(name, transform, false, false);
    }

    private static Pass simplifying(String name, Pass.Transform transform) {
        return new Pass(name, transform, false, true);
    }

    private static Pass required(String name, Pass.Transform transform) {
        return new Pass(name, transform, true, false);
    }
}
