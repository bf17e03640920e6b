package weft.jit.opt.loop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;
import weft.jit.ir.Op;
import weft.jit.ir.Position;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Variables;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Duplication;
import weft.jit.opt.edit.Emitter;
import weft.jit.opt.edit.Loads;

/**
 * Gives a counted inner loop a fast copy of itself, which runs a strip of iterations between two checks.
 *
 * <p>Each strip opens with one iteration of the original, which makes every test and load. The copy then reuses its
 * invariant values, keeps its promoted words in registers as well as in memory, and stops short of the nearest bound, so
 * it needs no check, null test or bounds test. Whatever ends the loop at a bound, a panic included, happens in the
 * original, exactly as it would have. {@link CountedLoop} defines these terms.
 */
public final class StripMining {
    /** A strip is at most 2 to this power iterations: some tens of microseconds between checks, at worst. */
    private static final int LOG_STRIP = 10;

    private static final int LARGEST_LOOP = 200;

    private final CountedLoop counted;
    private final Function function;
    private final Duplication duplication;
    private final Map<Block, Block> copies = new HashMap<>();

    private StripMining(CountedLoop counted, Duplication duplication) {
        this.counted = counted;
        this.duplication = duplication;
        function = counted.loop().header().function();
    }

    public static boolean run(Function function, Program program) {
        if (function.loops().isEmpty()) {
            return false;
        }
        ColdPaths.mark(function, program);
        Dominators dominators = function.dominators();
        Loops loops = function.loops();
        List<CountedLoop> chosen = new ArrayList<>();
        for (Loop loop : loops.all()) {
            CountedLoop counted = isWorthwhile(loop) ? CountedLoop.of(loop, loops, dominators) : null;
            if (counted != null) {
                chosen.add(counted);
            }
        }
        Duplication duplication = new Duplication(function);
        List<List<Instruction>> promoted = new ArrayList<>();
        for (CountedLoop counted : chosen) {
            new StripMining(counted, duplication).transform(promoted);
        }
        boolean changed = duplication.finish();
        if (!promoted.isEmpty()) {
            keepInRegisters(function, promoted);
        }
        return changed;
    }

    /** Each list is a load before a strip, and then the strip's accesses of that word. */
    private static void keepInRegisters(Function function, List<List<Instruction>> promoted) {
        Variables variables = new Variables(function);
        for (List<Instruction> accesses : promoted) {
            Instruction first = accesses.getFirst();
            Variable word = new Variable(first.type());
            variables.write(word, first.block(), first);
            for (Instruction access : accesses.subList(1, accesses.size())) {
                if (access.op() == Op.STORE) {
                    variables.write(word, access.block(), access.operand(1));
                } else {
                    Loads.forward(variables.read(word, access.block()), access);
                }
            }
        }
        variables.complete();
    }

    private List<Instruction> accessesInStrip(List<Instruction> originals, Emitter opening) {
        Instruction model = originals.getFirst();
        List<Instruction> accesses = new ArrayList<>();
        accesses.add(opening.add(Op.LOAD, model.access().width().type(), model.operand(0))
                .setImmediate(model.immediate())
                .setDetail(model.access()));
        for (Instruction original : originals) {
            accesses.add(duplication.copyOf(original));
        }
        return accesses;
    }

    private static boolean isWorthwhile(Loop loop) {
        if (!loop.isInnermost() || loop.header().isCold() || Costs.makesCalls(loop)) {
            return false;
        }
        int size = 0;
        for (Block block : loop.blocks()) {
            // The results of such a call may be outside the loop, where they cannot serve its copy too.
            if (block.last().type() == ValueType.TUPLE) {
                return false;
            }
            size += Costs.sizeOf(block);
        }
        return size <= LARGEST_LOOP;
    }

    private void transform(List<List<Instruction>> promoted) {
        Block latch = counted.check().block();
        Block checking = latch.splitAt(latch.instructions().indexOf(counted.check()));
        copyBlocks(latch);
        for (CountedLoop.Exit exit : counted.untakenExits()) {
            duplication.copyOf(exit.branch()).setOperand(0, function.constant(exit.staysWhenTrue() ? 1 : 0));
        }
        Block header = counted.loop().header();
        Position position = counted.check().position();
        Emitter opening = new Emitter(latch, position);
        for (List<Instruction> accesses : counted.promotedWords()) {
            promoted.add(accessesInStrip(accesses, opening));
        }
        Instruction reach = reach(opening);
        Instruction step = counted.step();
        boolean falls = step.isConstant() && step.immediate() < 0;
        boolean unit = step.isConstant(1) || step.isConstant(-1);
        // With a unit step this is where the strip ends, and otherwise where it starts. Adding zero makes it a separate
        // value: inside the copy, SSA repair turns a use of the counter itself into a use of the copy's counter.
        Instruction anchor =
                opening.pure(falls ? Op.SUB : Op.ADD, counted.counter(), unit ? reach : function.constant(0));
        Instruction next = counted.next(counted.counter());
        for (Emitter out : List.of(opening, new Emitter(copyOf(latch), position))) {
            Instruction within = unit
                    ? out.pure(Op.NE, next, anchor)
                    : out.pure(Op.ULT, falls ? out.pure(Op.SUB, anchor, next) : out.pure(Op.SUB, next, anchor), reach);
            out.branch(within, copyOf(header), checking);
            for (Instruction phi : header.phis()) {
                duplication.copyOf(phi).addOperand(counted.next(phi));
            }
        }
    }

    private void copyBlocks(Block latch) {
        Set<Instruction> shared = new HashSet<>();
        for (Block block : counted.loop().blocks()) {
            for (Instruction it : block.instructions()) {
                if (counted.invariantValues().contains(it) && !it.op().isComparison()) {
                    shared.add(it);
                }
            }
            copies.put(block, duplication.copyInstructions(block, shared));
        }
        for (Block block : counted.loop().blocks()) {
            for (Block target : block == latch ? List.<Block>of() : block.successors()) {
                Block inside = copies.get(target);
                copyOf(block).addSuccessor(inside == null ? target : inside);
                int edge = target.predecessors().indexOf(block);
                for (Instruction phi : target.phis()) {
                    (inside == null ? phi : duplication.copyOf(phi)).addOperand(phi.operand(edge));
                }
            }
        }
    }

    private Block copyOf(Block block) {
        return Objects.requireNonNull(copies.get(block));
    }

    /**
     * The strip may go on while the counter is less than this far from its value in the opening iteration. With a step
     * of 1 or -1 the answer is never 0.
     */
    private Instruction reach(Emitter out) {
        Instruction step = counted.step();
        Instruction reach = step.isConstant()
                ? function.constant(Math.abs(step.immediate()) << LOG_STRIP)
                : out.pure(
                        Op.SELECT,
                        out.pure(Op.ULT, step, CountedLoop.STEP_LIMIT),
                        out.pure(Op.SHL, step, LOG_STRIP),
                        function.constant(0));
        for (CountedLoop.Bound bound : counted.bounds()) {
            Instruction distance = out.pure(Op.SUB, bound.high(), bound.low());
            Instruction allowed = bound.strict() ? distance : out.pure(Op.ADD, distance, 1);
            reach = out.pure(Op.SELECT, out.pure(Op.ULT, distance, reach), allowed, reach);
        }
        return reach;
    }
}
