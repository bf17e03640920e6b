package weft.jit.arm64.emit;

import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Control;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Shift;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.code.ColdRange;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Frame;
import weft.jit.code.Site;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Writes a function's blocks, and the branches and changes of frame between them. */
public final class Emitter {
    private static final int JUMP_OFFSET_BITS = 26;

    private final Function source;
    private final MachineFunction function;
    private final FramePlan plan;
    private final Layout layout;
    private final Assembler out;
    private final MoveWriter moves;
    private final FrameWriter frame;
    private final boolean checks;

    /** The block that control falls into from the one being written. */
    private @Nullable MachineBlock next;

    private Emitter(
            Function source,
            MachineFunction function,
            FramePlan plan,
            FrameLayout frameLayout,
            StackCheck check,
            BitSet farBranches) {
        this.source = source;
        this.function = function;
        this.plan = plan;
        layout = new Layout(function, plan);
        out = new Assembler(function.blocks.size(), farBranches);
        moves = new MoveWriter(out, frameLayout);
        frame = new FrameWriter(out, moves, frameLayout, check, source.position());
        checks = plan.hasFrame() && !source.has(Function.Flag.UNCHECKED);
    }

    public static CompiledFunction emit(Function source, MachineFunction function, ToIntFunction<String> stackNeedOf) {
        FramePlan plan = new FramePlan(function);
        FrameLayout frameLayout = FrameLayout.of(function);
        StackCheck check = StackCheck.of(function, plan, frameLayout, stackNeedOf);
        BitSet farBranches = new BitSet();
        Emitter emitter;
        do {
            emitter = new Emitter(source, function, plan, frameLayout, check, farBranches);
            emitter.writeFunction();
        } while (!emitter.out.resolve());
        int need = emitter.checks ? 0 : check.need();
        return emitter.out.finish(source.symbol(), frameLayout.frame(), need, source.has(Function.Flag.PATCHABLE));
    }

    /** The words of a naked function, and nothing else. */
    public static CompiledFunction emitNaked(Function source) {
        Assembler out = new Assembler(0, new BitSet());
        for (Instruction instruction : source.entry().instructions()) {
            if (instruction.op() == Op.EMIT) {
                out.at(instruction.position());
                for (Detail.Word word : instruction.code().words()) {
                    CallWriter.write(out, word);
                }
            }
        }
        return out.finish(source.symbol(), Frame.BARE, source.nakedStackBytes(), false);
    }

    private void writeFunction() {
        out.at(source.position());
        if (source.has(Function.Flag.PATCHABLE)) {
            out.add(Aliases.nop());
        }
        if (function.hasStackParameters) {
            out.add(Aliases.movSp(X.of(Locations.INDIRECT), Sp.SP));
        }
        if (checks && plan.checksAtEntry()) {
            frame.checkStack();
        }
        ColdRange.@Nullable Purpose[] purposes = ColdPurposes.of(function);
        for (int place = 0; place < layout.written().size(); place++) {
            MachineBlock block = layout.written().get(place);
            next = layout.after(place);
            out.coldFor(purposes[block.index]);
            writeBlock(block);
        }
        frame.writeSlowPaths();
    }

    private void writeBlock(MachineBlock block) {
        out.bind(block.index);
        if (plan.pushesOnEntry(block)) {
            pushFrame(block);
        }
        int returnStart = Layout.returnStart(block);
        write(block, 0, returnStart);
        if (returnStart < block.instructions.size()) {
            MachineBlock shared = layout.sharedReturn(block);
            moves.flush();
            if (shared != null && (shared == next || !isWorthRepeating(block))) {
                goTo(shared);
            } else {
                write(block, returnStart, block.instructions.size());
            }
        }
    }

    /** Whether a copy of the return that {@code block} ends in is better than a jump to one. */
    private boolean isWorthRepeating(MachineBlock block) {
        return !plan.isFramed(block) || (!block.cold && Long.bitCount(function.savedRegisters) <= 2);
    }

    private void write(MachineBlock block, int from, int to) {
        for (int i = from; i < to; i++) {
            MachineInstruction instruction = block.instructions.get(i);
            if (!(instruction.operation instanceof Operation.Move || instruction.operation instanceof Operation.Make)) {
                moves.flush();
            }
            out.at(instruction.position);
            switch (instruction.operation) {
                case Operation.Compute compute -> out.add(compute.template().fill(new Assigned(instruction, out)));
                case Operation.Kernel kernel -> out.add(kernel.template().fill(new Assigned(instruction, out)));
                case Operation.Memory memory -> moves.memory(memory, instruction);
                case Operation.Move move -> moves.move(move.from(), move.to());
                case Operation.Make make -> moves.make(function.constant(make.constant()), make.to());
                case Operation.Receive _ -> {}
                case Operation.Call call -> call(call, instruction, block);
                case Operation.Branch branch -> branch(branch.test(), instruction, block);
                case Operation.JumpTable jump -> jumpTable(jump.table(), X.of(instruction.operandLocations[0]), block);
                case Operation.Jump _ -> jump(block, block.successors.get(0));
                case Operation.Return _ -> leave(block);
                case Operation.Trap _ -> out.add(new Control.Breakpoint(new Imm.U16(1)));
            }
        }
    }

    private void pushFrame(MachineBlock into) {
        out.at(into.cold ? into.instructions.get(0).position : source.position());
        if (checks && !plan.checksAtEntry()) {
            if (FramePlan.onlyPanics(into)) {
                frame.callCheck();
            } else {
                frame.checkStack();
            }
        }
        frame.push();
    }

    private void call(Operation.Call call, MachineInstruction instruction, MachineBlock block) {
        if (instruction != block.last()) {
            CallWriter.write(out, call, instruction.position, Site.NO_LANDING_PAD);
            return;
        }
        CallWriter.write(out, call, instruction.position, layout.destination(block.successors.get(1)).index);
        goTo(layout.destination(block.successors.get(0)));
    }

    /**
     * If neither successor comes next, the likelier one gets the conditional branch, and so is reached without a jump.
     */
    private void branch(Operation.Test test, MachineInstruction instruction, MachineBlock block) {
        X register = X.of(instruction.operands.length == 0 ? 0 : instruction.operandLocations[0]);
        MachineBlock yes = layout.destination(block.successors.get(0));
        MachineBlock no = layout.destination(block.successors.get(1));
        boolean noIsLikelier = block.successors.get(1).frequency > block.successors.get(0).frequency;
        boolean invert = yes == next || (no != next && noIsLikelier);
        if (yes != no) {
            out.branch(invert ? test.inverted() : test, register, (invert ? no : yes).index);
        }
        goTo(invert ? yes : no);
    }

    /**
     * The table is a run of jumps, so that the code holds nothing but instructions. An entry is read rather than run,
     * because a second taken branch costs more than the load.
     */
    private void jumpTable(List<Integer> table, X entry, MachineBlock block) {
        out.add(Aliases.cmp(Width.W64, entry, new Imm.Arithmetic(table.size())));
        out.branch(new Operation.Test.Flags(Condition.HS), entry, layout.destination(block.successors.getLast()).index);
        out.add(new Alu.Address(Alu.AddressOp.ADR, X.X16, new Imm.Offset21(6 * Insn.BYTES)));
        out.add(new Alu.AddSubShifted(Alu.AddSubOp.ADD, Width.W64, X.X16, X.X16, entry, Shift.LSL, new Imm.U6(2)));
        out.add(Aliases.access(Access.LDR_W, X.X17, X.X16, 0).orElseThrow());
        out.add(Aliases.insertField(Alu.BitfieldOp.SBFM, Width.W64, X.X17, X.X17, 2, JUMP_OFFSET_BITS));
        out.add(Aliases.addSub(Alu.AddSubOp.ADD, Width.W64, X.X16, X.X16, X.X17));
        out.add(new Branch.Register(Branch.RegisterOp.BR, X.X16));
        for (int successor : table) {
            out.jump(layout.destination(block.successors.get(successor)).index);
        }
    }

    private void jump(MachineBlock from, MachineBlock to) {
        if (plan.isFramed(from) && !plan.isFramed(to)) {
            frame.pop();
        } else if (!plan.isFramed(from) && plan.isFramed(to) && to.isMerge()) {
            pushFrame(to);
        }
        goTo(layout.destination(to));
    }

    private void goTo(MachineBlock target) {
        if (target == next) {
            return;
        }
        if (layout.onlyReturns(target) && isWorthRepeating(target)) {
            write(target, 0, target.instructions.size());
        } else {
            out.jump(target.index);
        }
    }

    private void leave(MachineBlock block) {
        if (plan.isFramed(block)) {
            frame.pop();
        }
        out.add(Aliases.ret());
    }
}
