package weft.jit.arm64.emit;

import static weft.jit.arm64.isa.Width.W64;
import static weft.jit.arm64.machine.Locations.isFloat;
import static weft.jit.arm64.machine.Locations.isRegister;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Extend;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.GprOrSp;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.PairAccess;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.Constant;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.code.Relocation;

/** Writes moves, constants, loads and stores, with x17 to reach what an instruction's offset cannot. */
final class MoveWriter {
    private final Assembler out;
    private final FrameLayout layout;

    /** A run of spills or of reloads, held back so that neighbours in the frame can be paired. */
    private final List<StackWord> run = new ArrayList<>();

    private boolean runLoads;

    /** A register and its offset from sp. */
    record StackWord(int register, int offset) implements Comparable<StackWord> {
        @Override
        public int compareTo(StackWord other) {
            return Integer.compare(offset, other.offset);
        }
    }

    MoveWriter(Assembler out, FrameLayout layout) {
        this.out = out;
        this.layout = layout;
    }

    /** May be held back until {@link #flush}. */
    void move(int from, int to) {
        if (isRegister(from) != isRegister(to)) {
            if (runLoads != isRegister(to)) {
                flush();
            }
            runLoads = isRegister(to);
            run.add(runLoads ? new StackWord(to, layout.offset(from)) : new StackWord(from, layout.offset(to)));
            return;
        }
        flush();
        if (!isRegister(from)) {
            move(from, Locations.COPY_SCRATCH);
            move(Locations.COPY_SCRATCH, to);
        } else if (isFloat(from) && isFloat(to)) {
            out.add(new Floating.Unary(Floating.UnaryOp.FMOV, Assigned.vector(to), Assigned.vector(from)));
        } else if (isFloat(to)) {
            out.add(new Floating.FromInteger(Floating.FromIntegerOp.FMOV, W64, Assigned.vector(to), X.of(from)));
        } else {
            out.add(Aliases.mov(W64, X.of(to), Assigned.general(from)));
        }
    }

    void flush() {
        if (!run.isEmpty()) {
            Collections.sort(run);
            transfer(run, runLoads);
            run.clear();
        }
    }

    /** Loads or stores {@code words}, which are in ascending order. */
    void transfer(List<StackWord> words, boolean load) {
        int next = 0;
        while (next < words.size()) {
            StackWord word = words.get(next++);
            Access access = wordAccess(isFloat(word.register), load);
            if (next < words.size() && isPair(word, words.get(next))) {
                accessPair(access, word.register, words.get(next++).register, Sp.SP, word.offset);
            } else {
                access(access, word.register, Sp.SP, word.offset);
            }
        }
    }

    private static boolean isPair(StackWord low, StackWord high) {
        return high.offset == low.offset + Long.BYTES && isFloat(low.register) == isFloat(high.register);
    }

    private static Access wordAccess(boolean isFloat, boolean load) {
        if (isFloat) {
            return load ? Access.LDR_D : Access.STR_D;
        }
        return load ? Access.LDR_X : Access.STR_X;
    }

    void memory(Operation.Memory memory, MachineInstruction instruction) {
        GprOrSp base = memory.local() ? Sp.SP : X.of(instruction.operandLocations[0]);
        long offset = memory.offset() + (memory.local() ? layout.localBase() : 0);
        boolean load = memory.access().isLoad();
        int[] registers = load ? instruction.resultLocations : instruction.operandLocations;
        int first = load || memory.local() ? 0 : 1;
        if (registers.length - first == 2) {
            accessPair(memory.access(), registers[first], registers[first + 1], base, offset);
        } else {
            access(memory.access(), registers[first], base, offset);
        }
    }

    /** Only offsets from sp can be out of a pair's reach, so the two halves cannot disturb their base. */
    private void accessPair(Access access, int low, int high, GprOrSp base, long offset) {
        PairAccess pair =
                switch (access) {
                    case LDR_X -> PairAccess.LDP_X;
                    case STR_X -> PairAccess.STP_X;
                    case LDR_D -> PairAccess.LDP_D;
                    default -> PairAccess.STP_D;
                };
        Optional<Imm.PairOffset> reach = Imm.PairOffset.of(offset, pair);
        if (reach.isPresent()) {
            out.add(new Memory.Pair(pair, Assigned.any(low), Assigned.any(high), base, reach.get(), Indexing.OFFSET));
        } else {
            access(access, low, base, offset);
            access(access, high, base, offset + Long.BYTES);
        }
    }

    private void access(Access access, int register, GprOrSp base, long offset) {
        Optional<Insn> direct = Aliases.access(access, Assigned.any(register), base, offset);
        if (direct.isPresent()) {
            out.add(direct.get());
        } else {
            out.addAll(Aliases.constant(X.X17, offset));
            out.add(new Memory.Indexed(
                    access, Assigned.any(register), base, X.X17, Memory.IndexExtend.LSL, Memory.Scaling.BYTES));
        }
    }

    void addToStackPointer(GprOrSp result, long bytes) {
        Alu.Sign sign = bytes < 0 ? Alu.Sign.SUB : Alu.Sign.ADD;
        Optional<Imm.Arithmetic> size = Imm.Arithmetic.of(Math.abs(bytes));
        if (size.isPresent()) {
            out.add(new Alu.AddSubImmediate(sign, W64, result, Sp.SP, size.get()));
        } else {
            out.addAll(Aliases.constant(X.X17, Math.abs(bytes)));
            out.add(new Alu.AddSubExtended(sign, W64, result, Sp.SP, X.X17, Extend.UXTX, new Imm.U3(0)));
        }
    }

    void make(Constant constant, int to) {
        if (constant instanceof Constant.Bits(long bits) && makeDirectly(bits, to)) {
            return;
        }
        flush();
        int register = Locations.isIn(Locations.GENERAL, to) ? to : Locations.SCRATCH;
        X x = X.of(register);
        switch (constant) {
            case Constant.Bits bits -> out.addAll(Aliases.constant(x, bits.bits()));
            case Constant.Local local -> addToStackPointer(x, (long) layout.localBase() + local.offset());
            case Constant.Page page -> page(x, page.symbol(), 0);
            case Constant.Contents contents -> {
                page(x, contents.symbol(), 0);
                out.relocate(Relocation.Kind.PAGE_OFFSET, contents.symbol(), 0);
                access(Access.LDR_X, register, x, 0);
            }
            case Constant.Address address -> {
                page(x, address.symbol(), address.addend());
                out.relocate(Relocation.Kind.PAGE_OFFSET, address.symbol(), address.addend());
                out.add(Aliases.movSp(x, x));
            }
        }
        if (register != to) {
            move(register, to);
        }
    }

    /** Answers whether {@code bits} could be put in place without passing through a general register. */
    private boolean makeDirectly(long bits, int to) {

        if (!isFloat(to)) {
            return false;
        }
        flush();
        V register = Assigned.vector(to);
        Optional<Imm.Float8> small = Imm.Float8.of(Double.longBitsToDouble(bits));
        if (small.isPresent()) {
            out.add(new Floating.MoveImmediate(register, small.get()));
        } else if (bits == 0) {
            out.add(new Floating.VectorZero(register));
        }
        return small.isPresent() || bits == 0;
    }

    private void page(X register, String symbol, long addend) {
        out.relocate(Relocation.Kind.PAGE, symbol, addend);
        out.add(new Alu.Address(Alu.AddressOp.ADRP, register, new Imm.Offset21(0)));
    }
}
