package weft.jit.arm64.select;

import static weft.jit.arm64.machine.MachineInstruction.NO_VALUES;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Simd;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Template;
import weft.jit.arm64.select.Twins.Twin;
import weft.jit.arm64.select.Twins.Use;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Writes one block's {@link Twins}. The scalar instructions are written too, and go as dead if nothing else uses them. */
final class TwinOperations {
    private final Selection selection;
    private final Map<Instruction, List<Twin>> twinsAt = new HashMap<>();
    private final Map<Instruction, Use> useAt = new HashMap<>();
    private final Set<Instruction> replaced = new HashSet<>();
    private final Map<Twin, Integer> vectors = new HashMap<>();

    TwinOperations(Selection selection, Block block) {
        this.selection = selection;
        for (Stretch stretch : Stretch.of(block)) {
            Twins found = Twins.in(stretch, selection);
            if (found == null) {
                continue;
            }
            for (Twin twin : found.twins()) {
                twinsAt.computeIfAbsent(stretch.get(twin.at()), _ -> new ArrayList<>())
                        .add(twin);
            }
            for (Use use : found.uses()) {
                useAt.put(use.place(), use);
                replaced.addAll(use.replaced());
            }
        }
    }

    /** Writes what belongs at the current instruction, and answers whether that instruction is dealt with. */
    boolean select() {
        if (replaced.isEmpty()) {
            return false;
        }
        for (Twin twin : twinsAt.getOrDefault(selection.current, List.of())) {
            vectors.put(twin, twin.low().op() == Op.LOAD ? load(twin.low()) : arithmetic(twin));
        }
        Use use = useAt.get(selection.current);
        if (use != null && use.model().op() == Op.STORE) {
            Operation store = new Operation.Memory(Access.STR_Q, use.model().immediate(), false, Effect.WRITES);
            selection.add(store, NO_VALUES, selection.value(use.model().operand(0)), vector(use.value()));
        } else if (use != null) {
            selection.define(r -> new Simd.SumReals(r.resultV(), r.v(0)), vector(use.value()));
        }
        return replaced.contains(selection.current);
    }

    private int load(Instruction low) {
        return define(
                new Operation.Memory(Access.LDR_Q, low.immediate(), false, Effect.READS),
                selection.value(low.operand(0)));
    }

    private int arithmetic(Twin twin) {
        int left = vector(twin.operands().getFirst());
        Twin right = twin.operands().getLast();
        if (Twins.scales(twin)) {
            return compute(r -> new Simd.Scale(r.resultV(), r.v(0), r.v(1)), left, selection.value(right.low()));
        }
        Simd.RealOp op = VectorKernel.onReals(twin.low().op());
        return compute(r -> new Simd.Reals(op, r.resultV(), r.v(0), r.v(1)), left, vector(right));
    }

    private int vector(Twin twin) {
        return twin.isSpread()
                ? compute(r -> new Simd.SpreadReal(r.resultV(), r.v(0)), selection.value(twin.low()))
                : Objects.requireNonNull(vectors.get(twin));
    }

    private int compute(Template template, int... operands) {
        return define(new Operation.Compute(template, Effect.NONE), operands);
    }

    private int define(Operation operation, int... operands) {
        int result = selection.machine.newVector();
        selection.add(operation, new int[] {result}, operands);
        return result;
    }
}
