package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.PairAccess;
import weft.jit.arm64.isa.Shift;
import weft.jit.arm64.isa.Simd;
import weft.jit.arm64.isa.Size;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.isa.Zr;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/**
 * The code that does an {@link ElementLoop}'s work on 32 bytes at a time. It is one machine instruction, so no vector
 * ever has to be moved or spilled.
 *
 * <p>Its operands are the number of iterations to stand in for, the first index, the streams' addresses and the
 * invariants. Its results are what it added to each sum, then its working registers: a pointer for each stream, a
 * vector for each invariant, and two for each sum and for each group of steps that can share them.
 */
final class VectorKernel implements Template {
    static final int BYTES = 32;
    private static final int FIRST_STREAM = 2;

    private final ElementLoop loop;

    /** By step: which pair of working vectors holds its value. */
    private final int[] pairs;

    private int pairCount;

    VectorKernel(ElementLoop loop) {
        this.loop = loop;
        List<Instruction> steps = loop.steps;
        pairs = new int[steps.size()];
        int[] busyUntil = new int[steps.size()];
        for (int i = 0; i < steps.size(); i++) {
            Instruction step = steps.get(i);
            if (step.op() == Op.STORE || loop.sumOf(step) != null) {
                continue;
            }
            while (busyUntil[pairs[i]] > i) {
                pairs[i]++;
            }
            busyUntil[pairs[i]] = lastUse(i);
            pairCount = Math.max(pairCount, pairs[i] + 1);
        }
    }

    private int lastUse(int step) {
        for (int i = loop.steps.size() - 1; i > step; i--) {
            if (List.of(loop.steps.get(i).operands()).contains(loop.steps.get(step))) {
                return i;
            }
        }
        return step;
    }

    int generalResults() {
        return loop.sums.size() + loop.streams.size();
    }

    int vectorResults() {
        return loop.invariants.size() + 2 * (loop.sums.size() + pairCount);
    }

    @Override
    public Insn fill(Registers r) {
        List<Insn> work = setUp(r);
        int top = work.size();
        for (int i = 0; i < loop.steps.size(); i++) {
            step(r, i, work);
        }
        Imm.Arithmetic lanes = new Imm.Arithmetic(BYTES / loop.elementBytes);
        work.add(new Alu.AddSubImmediateFlags(Alu.Sign.SUB, W64, X.X16, X.X16, lanes));
        work.add(new Branch.Conditional(Condition.NE, new Imm.Offset19((top - work.size()) * Insn.BYTES)));
        for (int sum = 0; sum < loop.sums.size(); sum++) {
            V low = accumulator(r, sum, 0);
            r.first(Aliases.mov(W64, r.resultX(sum), Zr.ZR));
            work.add(new Simd.Integers(Simd.IntegerOp.ADD, Size.DOUBLE, low, low, accumulator(r, sum, 1)));
            work.add(new Simd.SumLanes(low, low));
            work.add(new Floating.ToInteger(Floating.ToIntegerOp.FMOV, W64, r.resultX(sum), low));
        }
        r.first(new Branch.Compare(Branch.When.ZERO, W64, r.x(0), new Imm.Offset19((work.size() + 1) * Insn.BYTES)));
        Insn last = work.removeLast();
        for (Insn insn : work) {
            r.first(insn);
        }
        return last;
    }

    private List<Insn> setUp(Registers r) {
        List<Insn> code = new ArrayList<>();
        code.add(Aliases.mov(W64, X.X16, r.x(0)));
        for (int i = 0; i < loop.streams.size(); i++) {
            code.add(new Alu.AddSubShifted(
                    Alu.AddSubOp.ADD,
                    W64,
                    pointer(r, i),
                    r.z(FIRST_STREAM + i),
                    r.z(1),
                    Shift.LSL,
                    new Imm.U6(loop.scale())));
        }
        for (int i = 0; i < loop.invariants.size(); i++) {
            int operand = FIRST_STREAM + loop.streams.size() + i;
            V vector = r.resultV(generalResults() + i);
            code.add(
                    Selection.isFloat(loop.invariants.get(i))
                            ? new Simd.SpreadReal(vector, r.v(operand))
                            : new Simd.Spread(lane(), vector, r.z(operand)));
        }
        for (int i = 0; i < 2 * loop.sums.size(); i++) {
            code.add(new Floating.VectorZero(accumulator(r, i / 2, i % 2)));
        }
        return code;
    }

    private void step(Registers r, int index, List<Insn> code) {
        Instruction step = loop.steps.get(index);
        if (step.op() == Op.LOAD || step.op() == Op.STORE) {
            code.add(access(r, index));
            return;
        }
        Instruction sum = loop.sumOf(step);
        for (int half = 0; half < 2; half++) {
            if (sum != null) {
                V total = accumulator(r, loop.sums.indexOf(sum), half);
                code.add(arithmetic(Op.ADD, total, total, vector(r, loop.termOf(step), half)));
                continue;
            }
            V result = vector(r, step, half);
            V left = vector(r, step.operand(0), half);
            if (step.operandCount() == 2) {
                code.add(arithmetic(step.op(), result, left, vector(r, step.operand(1), half)));
            } else if (result != left) {
                code.add(new Floating.VectorOr(result, left, left));
            }
        }
    }

    /** The last access to a stream moves its pointer on. */
    private Insn access(Registers r, int index) {
        Instruction step = loop.steps.get(index);
        int stream = streamIndex(step);
        boolean isLast = true;
        for (Instruction later : loop.steps.subList(index + 1, loop.steps.size())) {
            isLast &= (later.op() != Op.LOAD && later.op() != Op.STORE) || streamIndex(later) != stream;
        }
        PairAccess access = step.op() == Op.LOAD ? PairAccess.LDP_Q : PairAccess.STP_Q;
        Instruction data = step.op() == Op.LOAD ? step : step.operand(1);
        return new Memory.Pair(
                access,
                vector(r, data, 0),
                vector(r, data, 1),
                pointer(r, stream),
                Imm.PairOffset.of(isLast ? BYTES : 0, access).orElseThrow(),
                isLast ? Indexing.POST : Indexing.OFFSET);
    }

    private int streamIndex(Instruction access) {
        return ElementLoop.indexOf(loop.streamOf(access), loop.streams);
    }

    private Insn arithmetic(Op op, V result, V left, V right) {
        return switch (op) {
            case ADD -> new Simd.Integers(Simd.IntegerOp.ADD, lane().size(), result, left, right);
            case SUB -> new Simd.Integers(Simd.IntegerOp.SUB, lane().size(), result, left, right);
            case MUL -> new Simd.Integers(Simd.IntegerOp.MUL, lane().size(), result, left, right);
            case AND -> new Simd.Logical(Simd.LogicalOp.AND, result, left, right);
            case XOR -> new Simd.Logical(Simd.LogicalOp.EOR, result, left, right);
            case OR -> new Floating.VectorOr(result, left, right);
            case FADD -> new Simd.Reals(Simd.RealOp.FADD, result, left, right);
            case FSUB -> new Simd.Reals(Simd.RealOp.FSUB, result, left, right);
            case FMUL -> new Simd.Reals(Simd.RealOp.FMUL, result, left, right);
            default -> new Simd.Reals(Simd.RealOp.FDIV, result, left, right);
        };
    }

    private Simd.Lane lane() {
        return switch (loop.elementBytes) {
            case Byte.BYTES -> Simd.Lane.BYTE;
            case Short.BYTES -> Simd.Lane.HALF;
            case Integer.BYTES -> Simd.Lane.WORD;
            default -> Simd.Lane.DOUBLE;
        };
    }

    private X pointer(Registers r, int stream) {
        return r.resultX(loop.sums.size() + stream);
    }

    private V accumulator(Registers r, int sum, int half) {
        return r.resultV(generalResults() + loop.invariants.size() + 2 * sum + half);
    }

    private V vector(Registers r, Instruction value, int half) {
        if (loop.isInvariant(value)) {
            return r.resultV(generalResults() + loop.invariants.indexOf(value));
        }
        int pair = loop.sums.size() + pairs[loop.steps.indexOf(value)];
        return r.resultV(generalResults() + loop.invariants.size() + 2 * pair + half);
    }
}
