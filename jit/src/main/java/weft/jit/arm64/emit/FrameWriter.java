package weft.jit.arm64.emit;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.PairAccess;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.Operation;
import weft.jit.code.ColdRange;
import weft.jit.code.Frame;
import weft.jit.ir.Position;

/** Writes prologues, epilogues and the stack check. */
final class FrameWriter {
    private final Assembler out;
    private final MoveWriter moves;
    private final FrameLayout layout;
    private final List<Frame.Saved> saved;
    private final StackCheck check;
    private final Position position;

    /** The labels of each check's slow path and of the place that it goes back to. */
    private final List<int[]> slowPaths = new ArrayList<>();

    FrameWriter(Assembler out, MoveWriter moves, FrameLayout layout, StackCheck check, Position position) {
        this.out = out;
        this.moves = moves;
        this.layout = layout;
        this.saved = layout.frame().saved();
        this.check = check;
        this.position = position;
    }

    void push() {
        out.add(record(PairAccess.STP_X, -layout.pushed(), Indexing.PRE));
        out.add(Aliases.movSp(X.X29, Sp.SP));
        transferSaved(false);
        if (layout.frame().bytesBelow() > 0) {
            moves.addToStackPointer(Sp.SP, -layout.frame().bytesBelow());
        }
    }

    void pop() {
        if (layout.frame().bytesBelow() > 0) {
            out.add(Aliases.movSp(Sp.SP, X.X29));
        }
        transferSaved(true);
        out.add(record(PairAccess.LDP_X, layout.pushed(), Indexing.POST));
    }

    private static Memory record(PairAccess access, int offset, Indexing indexing) {
        return new Memory.Pair(
                access, X.X29, X.X30, Sp.SP, Imm.PairOffset.of(offset, access).orElseThrow(), indexing);
    }

    private void transferSaved(boolean load) {
        List<MoveWriter.StackWord> words = new ArrayList<>(saved.size());
        for (Frame.Saved register : saved) {
            words.add(new MoveWriter.StackWord(register.number(), register.offset()));
        }
        moves.transfer(words, load);
    }

    void checkStack() {
        int[] labels = {out.newLabel(), out.newLabel()};
        slowPaths.add(labels);
        if (check.aboveLimit() > 0) {
            moves.addToStackPointer(X.X17, -check.aboveLimit());
        }
        out.add(Aliases.access(Access.LDR_X, X.X16, X.X28, Abi.CONTEXT_LIMIT.bytes)
                .orElseThrow());
        out.add(check.aboveLimit() > 0 ? Aliases.cmp(Width.W64, X.X17, X.X16) : Aliases.cmpSp(X.X16));
        out.branch(new Operation.Test.Flags(Condition.LS), X.X0, labels[0]);
        out.bind(labels[1]);
    }

    /** The check's slow path, which makes the comparison again, so that a cold path may use it alone. */
    void callCheck() {
        out.addAll(Aliases.constant(X.X16, check.need()));
        out.add(new Alu.Address(Alu.AddressOp.ADR, X.X17, new Imm.Offset21(2 * Insn.BYTES)));
        out.jump(RuntimeFunction.CHECK_ENTRY.symbol());
    }

    void writeSlowPaths() {
        for (int[] labels : slowPaths) {
            out.coldFor(ColdRange.Purpose.STACK_CHECK);
            out.at(position);
            out.bind(labels[0]);
            callCheck();
            out.jump(labels[1]);
        }
    }
}
