package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import java.util.List;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.isa.Zr;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.ir.Instruction;

/**
 * Runs a {@link VectorKernel} on the way into an element-wise loop. The loop itself is untouched and always does the
 * last iteration, so that whatever is used after it is still computed there; only its phis start further on.
 */
final class Vectorisation {
    /** The registers that a kernel may hold at once, which leaves the allocator some to work with. */
    private static final int MOST_GENERAL = 14;

    private static final int MOST_VECTORS = 20;

    private final Selection selection;
    private final ElementLoop loop;

    private Vectorisation(Selection selection, ElementLoop loop) {
        this.selection = selection;
        this.loop = loop;
    }

    /** Adds the kernel to the block being built, if it fits, and advances {@code inputs}: one value for each phi. */
    static void apply(Selection selection, ElementLoop loop, int[] inputs) {
        VectorKernel kernel = new VectorKernel(loop);
        int general = 2 + loop.streams.size() + loop.invariants.size() + kernel.generalResults();
        if (general <= MOST_GENERAL && loop.invariants.size() + kernel.vectorResults() <= MOST_VECTORS) {
            Instruction edge = selection.current;
            selection.current = loop.steps.getLast();
            new Vectorisation(selection, loop).add(kernel, inputs);
            selection.current = edge;
        }
    }

    private void add(VectorKernel kernel, int[] inputs) {
        List<Instruction> phis = loop.block.phis();
        int start = inputs[phis.indexOf(loop.index)];
        int[] addresses = new int[loop.streams.size()];
        for (int i = 0; i < addresses.length; i++) {
            ElementLoop.Stream stream = loop.streams.get(i);
            int base = selection.value(stream.base());
            addresses[i] =
                    stream.offset() == 0 ? base : selection.sum(base, selection.machine.bits(stream.offset(), false));
        }
        int iterations = iterations(start, addresses);

        IntList operands = new IntList();
        operands.add(iterations);
        operands.add(start);
        for (int address : addresses) {
            operands.add(address);
        }
        for (Instruction invariant : loop.invariants) {
            operands.add(selection.valueOrZero(invariant));
        }
        int[] results = new int[kernel.generalResults() + kernel.vectorResults()];
        for (int i = 0; i < results.length; i++) {
            results[i] = selection.machine.newValue(i >= kernel.generalResults());
        }
        selection.add(new Operation.Kernel(kernel), results, operands.toArray());

        inputs[phis.indexOf(loop.index)] = selection.sum(start, iterations);
        for (int i = 0; i < loop.sums.size(); i++) {
            int phi = phis.indexOf(loop.sums.get(i));
            inputs[phi] = selection.sum(inputs[phi], results[i]);
        }
    }

    /** All iterations but the last, rounded down to whole vectors; or none, if a written stream is too near another. */
    private int iterations(int start, int[] addresses) {
        Imm.Bitmask whole = new Imm.Bitmask(-(VectorKernel.BYTES / loop.elementBytes));
        int iterations = selection.temporary(
                r -> {
                    r.first(Aliases.logical(Alu.LogicalOp.ORN, W64, X.X16, Zr.ZR, r.z(0)));
                    r.first(Aliases.addSub(Alu.AddSubOp.ADD, W64, X.X16, X.X16, r.z(1)));
                    return new Alu.LogicalImmediate(Alu.MaskOp.AND, W64, r.result(), X.X16, whole);
                },
                start,
                selection.value(loop.end));
        for (int i = 0; i < addresses.length; i++) {
            for (int j = 0; j < i; j++) {
                ElementLoop.Stream one = loop.streams.get(i);
                ElementLoop.Stream other = loop.streams.get(j);
                boolean writes =
                        ElementLoop.indexOf(one, loop.written) >= 0 || ElementLoop.indexOf(other, loop.written) >= 0;
                if (writes && one.alias().overlaps(other.alias())) {
                    iterations = unlessNear(iterations, addresses[i], addresses[j]);
                }
            }
        }
        return iterations;
    }

    private int unlessNear(int iterations, int one, int other) {
        int result = selection.machine.newValue(false);
        Operation test = new Operation.Compute(
                r -> {
                    r.first(Aliases.addSub(Alu.AddSubOp.SUB, W64, X.X16, r.z(1), r.z(2)));
                    r.first(new Alu.AddSubImmediate(
                            Alu.Sign.ADD, W64, X.X16, X.X16, new Imm.Arithmetic(VectorKernel.BYTES - 1)));
                    r.first(Aliases.cmp(W64, X.X16, new Imm.Arithmetic(2 * VectorKernel.BYTES - 1)));
                    return new Alu.Select(Alu.SelectOp.CSEL, W64, r.result(), r.z(0), Zr.ZR, Condition.HS);
                },
                Effect.FLAGS);
        selection.add(test, new int[] {result}, iterations, one, other);
        return result;
    }
}
