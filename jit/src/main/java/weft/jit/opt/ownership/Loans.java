package weft.jit.opt.ownership;

import java.util.List;
import java.util.function.Predicate;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;

/**
 * Asks the runtime to lend a global's object, where the function only uses it and lets it go. The runtime may give a
 * count after all, at the start or while the loan lasts, so each release stays and is told what there is to release.
 */
public final class Loans {
    /** A lent object is sure to live, so all that matters is that nothing makes a lasting reference of it. */
    private record OnlyUsed(Instruction object) implements Guarantee {
        @Override
        public boolean endsAt(Instruction it) {
            return switch (it.op()) {
                case RETAIN, GIVE, ADOPT, VIEW, MAKE -> isAmongOperands(it, 0, it.operandCount());
                case STORE, SWAP_REF -> isAmongOperands(it, 1, 2);
                default -> false;
            };
        }

        private boolean isAmongOperands(Instruction it, int first, int end) {
            for (int i = first; i < end; i++) {
                if (it.operand(i).withoutBits() == object) {
                    return true;
                }
            }
            return false;
        }
    }

    private Loans() {}

    public static boolean isOfGlobal(Instruction access) {
        return access.access().alias().kind() == Alias.Kind.GLOBAL;
    }

    public static boolean isPart(Instruction it) {
        return it.op() == Op.CALL
                && (it.symbol().equals(RuntimeFunction.BEGIN_LOAN.symbol())
                        || it.symbol().equals(RuntimeFunction.END_LOAN.symbol()));
    }

    public static boolean run(Function function, Program program) {
        List<Instruction> loads =
                function.find(Op.LOAD_REF).stream().filter(Loans::isOfGlobal).toList();
        if (loads.isEmpty() || function.has(Function.Flag.UNCHECKED)) {
            return false;
        }
        Predicate<Block> isFrequent = Costs.frequentBlocks(function, program);
        boolean changed = false;
        for (Instruction load : loads) {
            changed |= isFrequent.test(load.block()) && lend(load);
        }
        return changed;
    }

    private static boolean lend(Instruction load) {
        List<Instruction> releases = CountSpan.from(
                        load, load.block().instructions().indexOf(load), new OnlyUsed(load))
                .releases();
        if (releases.isEmpty()) {
            return false;
        }
        CountRemarks.removed(load, Rule.LOAN);
        Function function = load.block().function();
        Instruction loan = function.addFrameSlot(Abi.LOAN_ROOM.bytes);
        Instruction begin = insertBefore(load, Op.CALL, ValueType.I64, load.operand(0), loan);
        load.become(Op.ADOPT, begin.setSymbol(RuntimeFunction.BEGIN_LOAN.symbol()))
                .setDetail(null);
        for (Instruction release : releases) {
            Instruction given = insertBefore(release, Op.GIVE, ValueType.I64, load);
            Instruction end = insertBefore(release, Op.CALL, ValueType.I64, loan, given);
            end.setSymbol(RuntimeFunction.END_LOAN.symbol());
            release.setOperand(0, insertBefore(release, Op.ADOPT, ValueType.REF, end));
        }
        return true;
    }

    private static Instruction insertBefore(Instruction next, Op op, ValueType type, Instruction... operands) {
        Block block = next.block();
        Instruction added = block.function().create(op, type, operands).setPosition(next.position());
        return block.insert(block.instructions().indexOf(next), added);
    }
}
