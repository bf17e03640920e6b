package weft.jit.arm64.emit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Operation.Test;
import weft.jit.code.ColdRange;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Frame;
import weft.jit.code.Line;
import weft.jit.code.Relocation;
import weft.jit.code.Site;
import weft.jit.ir.Interruption;
import weft.jit.ir.Position;

/**
 * Collects words, labels and side tables, and relaxes branches. A conditional branch is first assumed to reach its
 * label. If one does not, the function is assembled again, and that branch, with any other that the growth could put
 * out of reach, becomes an inverted branch over a jump.
 */
final class Assembler {
    private static final int BIT_TEST_REACH = 1 << 15;
    private static final int CONDITIONAL_REACH = 1 << 20;

    /** The conditional branches, counted from the function's start, that take the long form. */
    private final BitSet farBranches;

    private final IntList words = new IntList();
    private final IntList labels = new IntList();
    private final List<Reference> references = new ArrayList<>();
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private final List<ColdRange> coldRanges = new ArrayList<>();

    /** Their landing pads are labels until {@link #finish}. */
    private final List<Site> sites = new ArrayList<>();

    private int conditionalBranches;
    private Position position = Position.NONE;
    private ColdRange.@Nullable Purpose purpose;
    private int purposeStart;

    /** A branch at {@code offset}; with no test, a jump. */
    private record Reference(
            int offset, int label, @Nullable Test test, X register, int ordinal) {}

    /** The labels below {@code labelCount} exist from the start. */
    Assembler(int labelCount, BitSet farBranches) {
        this.farBranches = farBranches;
        for (int i = 0; i < labelCount; i++) {
            newLabel();
        }
    }

    int offset() {
        return words.size() * Insn.BYTES;
    }

    void add(Insn insn) {
        addWord(insn.encode());
    }

    void addAll(List<Insn> insns) {
        for (Insn insn : insns) {
            add(insn);
        }
    }

    void addWord(int word) {
        if (position.line() != 0 && (lines.isEmpty() || !isSame(lines.getLast().position(), position))) {
            lines.add(new Line(offset(), position));
        }
        words.add(word);
    }

    /** Spelt out because this runs for every word, and a record's own {@code equals} is slow to start. */
    private static boolean isSame(@Nullable Position a, @Nullable Position b) {
        while (a != null && b != null && a.line() == b.line() && a.function().equals(b.function())) {
            a = a.inlinedAt();
            b = b.inlinedAt();
        }
        return a == null && b == null;
    }

    /** Says where the next words come from. One with no line leaves the last in force. */
    void at(Position next) {
        if (next.line() != 0) {
            position = next;
        }
    }

    /** Says why the next words are cold, or with null that they are not. */
    void coldFor(ColdRange.@Nullable Purpose next) {
        if (next != purpose) {
            if (purpose != null && purposeStart < offset()) {
                coldRanges.add(new ColdRange(purposeStart, offset(), purpose));
            }
            purpose = next;
            purposeStart = offset();
        }
    }

    /** Has the linker complete the next word. */
    void relocate(Relocation.Kind kind, String symbol, long addend) {
        relocations.add(new Relocation(offset(), kind, symbol, addend));
    }

    void call(String symbol) {
        relocate(Relocation.Kind.BRANCH, symbol, 0);
        add(new Branch.Jump(Branch.JumpOp.BL, new Imm.Offset26(0)));
    }

    void jump(String symbol) {
        relocate(Relocation.Kind.BRANCH, symbol, 0);
        add(new Branch.Jump(Branch.JumpOp.B, new Imm.Offset26(0)));
    }

    /** Describes the call that was just added. */
    void site(int landingPadLabel, Position where, Interruption interruption) {
        sites.add(new Site(offset(), landingPadLabel, where, interruption));
    }

    int newLabel() {
        labels.add(-1);
        return labels.size() - 1;
    }

    void bind(int label) {
        labels.set(label, offset());
    }

    void jump(int label) {
        references.add(new Reference(offset(), label, null, X.X0, 0));
        addWord(0);
    }

    /** Branches if {@code test} passes. A test of the flags ignores {@code register}. */
    void branch(Test test, X register, int label) {
        int ordinal = conditionalBranches++;
        if (farBranches.get(ordinal)) {
            add(conditional(test.inverted(), register, 2 * Insn.BYTES));
            jump(label);
        } else {
            references.add(new Reference(offset(), label, test, register, ordinal));
            addWord(0);
        }
    }

    private static Insn conditional(Test test, X register, int distance) {
        return switch (test) {
            case Test.Flags flags -> new Branch.Conditional(flags.condition(), new Imm.Offset19(distance));
            case Test.Zero zero ->
                new Branch.Compare(when(zero.isZero()), Width.W64, register, new Imm.Offset19(distance));
            case Test.Bit bit ->
                new Branch.TestBit(when(bit.isZero()), register, new Imm.U6(bit.bit()), new Imm.Offset14(distance));
        };
    }

    private static Branch.When when(boolean isZero) {
        return isZero ? Branch.When.ZERO : Branch.When.NONZERO;
    }

    /** Fills in the branches. If some do not reach, notes them for the next attempt and answers false. */
    boolean resolve() {
        boolean allReach = true;
        for (Reference reference : references) {
            allReach &= reaches(reference, 1);
        }
        if (!allReach) {
            // The long forms at most double any distance, so the next attempt is the last.
            for (Reference reference : references) {
                if (!reaches(reference, 2)) {
                    farBranches.set(reference.ordinal);
                }
            }
            return false;
        }
        for (Reference reference : references) {
            Insn branch = reference.test == null
                    ? new Branch.Jump(Branch.JumpOp.B, new Imm.Offset26(distance(reference)))
                    : conditional(reference.test, reference.register, distance(reference));
            words.set(reference.offset / Insn.BYTES, branch.encode());
        }
        return true;
    }

    private int distance(Reference reference) {
        return offsetOf(reference.label) - reference.offset;
    }

    private int offsetOf(int label) {
        if (labels.get(label) < 0) {
            throw new IllegalStateException("label " + label + " was never placed");
        }
        return labels.get(label);
    }

    private boolean reaches(Reference reference, int margin) {
        int reach = reference.test instanceof Test.Bit ? BIT_TEST_REACH : CONDITIONAL_REACH;
        return reference.test == null || Math.abs(distance(reference)) < reach / margin;
    }

    CompiledFunction finish(String symbol, Frame frame, int stackNeed, boolean patchable) {
        coldFor(null);
        List<Site> placed = new ArrayList<>(sites.size());
        for (Site site : sites) {
            int pad = site.hasLandingPad() ? offsetOf(site.landingPad()) : Site.NO_LANDING_PAD;
            placed.add(new Site(site.returnOffset(), pad, site.position(), site.interruption()));
        }
        return new CompiledFunction(
                symbol, words.toArray(), relocations, frame, placed, lines, coldRanges, stackNeed, patchable);
    }
}
