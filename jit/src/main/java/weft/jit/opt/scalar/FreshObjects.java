package weft.jit.opt.scalar;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;
import weft.jit.opt.edit.Loads;

/**
 * Follows a new object along the straight path from its allocation until its address is first passed on. Until
 * then its fields are known and it is not shared, so a constructor's swaps become plain stores with nothing to release.
 */
public final class FreshObjects {
    /** How many instructions are followed per object, which keeps the pass linear. */
    private static final int REACH = 200;

    private final Function function;
    private final Instruction object;

    /** By offset, what has been stored. Every other field is still zero. */
    private final Map<Long, Instruction> fields = new HashMap<>();

    private boolean changed;

    private FreshObjects(Function function, Instruction object) {
        this.function = function;
        this.object = object;
    }

    public static boolean run(Function function, Program program) {
        List<Instruction> objects = function.find(Op.NEW);
        if (objects.isEmpty()) {
            return false;
        }
        ColdPaths.mark(function, program);
        boolean changed = false;
        for (Instruction object : objects) {
            FreshObjects pass = new FreshObjects(function, object);
            pass.follow();
            changed |= pass.changed;
        }
        return changed;
    }

    private void follow() {
        Block block = object.block();
        int index = block.instructions().indexOf(object) + 1;
        for (int steps = 0; steps < REACH; steps++, index++) {
            if (index == block.instructions().size()) {
                if (block.successorCount() == 0) {
                    return;
                }
                block = block.successor(block.successor(0).isCold() ? block.successorCount() - 1 : 0);
                index = 0;
                if (block.predecessorCount() > 1 || !block.phis().isEmpty()) {
                    return;
                }
            }
            Instruction it = block.instructions().get(index);
            if (!it.isRemoved() && !visit(it, index)) {
                return;
            }
        }
    }

    /** Answers whether the object is still unknown to everything else. */
    private boolean visit(Instruction it, int index) {
        Op op = it.op();
        if (op == Op.TAKE && it.operand(0) == object) {
            return true;
        }
        if (!op.isAccess() || it.operand(0) != object) {
            return !Arrays.asList(it.operands()).contains(object);
        }
        if (it.access().alias().kind() != Alias.Kind.FIELD || (it.operandCount() > 1 && it.operand(1) == object)) {
            return Values.isImmutableLoad(it);
        }
        Instruction held = fields.getOrDefault(
                it.immediate(), function.constant(it.access().width().type(), 0));
        if (op == Op.LOAD) {
            Loads.forward(held, it);
        } else if (op == Op.LOAD_REF) {
            // This stays a counted load, because the field may be overwritten while the loaded reference is in use.
            return true;
        } else {
            fields.put(it.immediate(), it.operand(1));
        }
        if (op == Op.SWAP_REF) {
            Instruction store = function.create(Op.STORE, ValueType.VOID, object, it.operand(1))
                    .setImmediate(it.immediate())
                    .setDetail(it.access())
                    .setPosition(it.position());
            it.block().insert(index + 1, store);
            if (!held.op().isFloating()) {
                Instruction take = function.create(Op.TAKE, ValueType.VOID, object, held);
                it.block().insert(index + 1, take.setImmediate(it.immediate()));
            }
            it.replaceWith(held);
        }
        changed |= op != Op.STORE;
        return true;
    }
}
