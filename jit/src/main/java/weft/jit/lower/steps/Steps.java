package weft.jit.lower.steps;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.InstructionWords;
import weft.jit.lower.emit.Interruptions;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.storage.Locals;
import weft.jit.lower.terms.Conditions;
import weft.jit.lower.terms.Evaluator;
import weft.jit.lower.terms.Places;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Operations;
import weft.jit.tree.Step;
import weft.jit.types.Routine;

/** Lowers statements. */
public final class Steps implements CleanUpStack.BlockEmitter {
    private record LoopExits(CleanUpStack.Exit end, CleanUpStack.Exit next) {}

    private final Builder code;
    private final Routine routine;
    private final Positions positions;
    private final Interruptions interruptions;
    private final CleanUpStack cleanUps;
    private final LargeValues largeValues;
    private final CallEmitter emitter;
    private final Checks checks;
    private final InstructionWords instructionWords;
    private final Locals locals;
    private final Evaluator terms;
    private final Places places;
    private final Conditions conditions;
    private final Returns returns;
    private final Map<Step.Label, LoopExits> loops = new HashMap<>();

    public Steps(
            Builder code,
            Routine routine,
            Positions positions,
            Interruptions interruptions,
            CleanUpStack cleanUps,
            LargeValues largeValues,
            CallEmitter emitter,
            Checks checks,
            InstructionWords instructionWords,
            Locals locals,
            Evaluator terms,
            Places places,
            Conditions conditions,
            Returns returns) {
        this.code = code;
        this.routine = routine;
        this.positions = positions;
        this.interruptions = interruptions;
        this.cleanUps = cleanUps;
        this.largeValues = largeValues;
        this.emitter = emitter;
        this.checks = checks;
        this.instructionWords = instructionWords;
        this.locals = locals;
        this.terms = terms;
        this.places = places;
        this.conditions = conditions;
        this.returns = returns;
    }

    @Override
    public void block(Step.Block block) {
        int depth = cleanUps.depth();
        int room = largeValues.mark();
        List<Step> steps = block.steps();
        boolean hasWords = routine.is(Routine.Trait.WORDS);
        int next = 0;
        while (next < steps.size() && code.isReachable()) {
            int start = next;
            while (hasWords && next < steps.size() && steps.get(next).isOnlyWords()) {
                next++;
            }
            if (next > start) {
                instructionWords.emit(steps.subList(start, next));
            } else {
                Step step = steps.get(next++);
                interruptions.during(step, () -> statement(step));
            }
        }
        cleanUps.popTo(depth);
        largeValues.freeRoomSince(room);
    }

    @Override
    public void suppressUnwinding() {
        emitter.uninterrupted(RuntimeFunction.SUPPRESS);
    }

    private void statement(Step step) {
        int depth = cleanUps.depth();
        int room = largeValues.mark();
        switch (step) {
            case Step.Block block -> block(block);
            case Step.Declare declare -> {
                declare(declare);
                return;
            }
            case Step.CleanUp cleanUp -> {
                positions.at(cleanUp.span());
                cleanUps.push(new CleanUpStack.Deferred(cleanUp, this));
                return;
            }
            case Step.Assign assign -> places.assign(assign, false);
            case Step.Update update -> places.update(update, false);
            case Step.Evaluate evaluate -> terms.evaluate(evaluate.value());
            case Step.If choice -> new Choices(code, conditions, this).lower(choice);
            case Step.Loop loop -> loop(loop);
            case Step.CountedLoop count -> count(count);
            case Step.Break(Step.Label label, Span span) -> jump(exits(label).end(), span);
            case Step.Continue(Step.Label label, Span span) -> jump(exits(label).next(), span);
            case Step.Return exit -> returns.lower(exit);
            case Step.Try attempt -> attempt(attempt);
        }
        cleanUps.popTo(depth);
        largeValues.freeRoomSince(room);
    }

    private void declare(Step.Declare declare) {
        int depth = cleanUps.depth();
        positions.at(declare.span());
        Operand value = terms.evaluate(declare.value());
        positions.at(declare.span());
        cleanUps.popTo(depth + locals.declare(declare.local(), value, depth));
    }

    private void loop(Step.Loop loop) {
        Block header = code.newBlock();
        code.jump(header);
        code.switchTo(header);
        positions.at(loop.span());
        Conditions.Fork fork = conditions.test(loop.condition());
        LoopExits exits = open(loop.label());
        code.switchTo(fork.ifFalse());
        code.jumpIfReachable(exits.end().destination());
        code.switchTo(fork.ifTrue());
        block(loop.body());
        if (endIteration(exits, loop.span())) {
            for (Local local : loop.perIteration()) {
                locals.renew(local);
            }
            block(loop.step());
            repeat(header, loop.span());
        }
        code.switchTo(exits.end().destination());
    }

    private void count(Step.CountedLoop count) {
        int depth = cleanUps.depth();
        Variable counter = new Variable(ValueType.I64);
        code.write(counter, terms.value(count.from()));
        Instruction limit = terms.value(count.to());
        positions.at(count.span());
        cleanUps.popTo(depth);
        Block header = code.newBlock();
        Block pass = code.newBlock();
        LoopExits exits = open(count.label());
        code.jump(header);
        code.switchTo(header);
        Instruction current = code.read(counter);
        Op below = Operations.isUnsignedWord(count.counter().type()) ? Op.ULT : Op.LT;
        code.branch(code.pure(below, current, limit), pass, exits.end().destination());
        code.switchTo(pass);
        locals.declare(count.counter(), Operand.guaranteed(current), depth);
        block(count.body());
        cleanUps.popTo(depth);
        if (endIteration(exits, count.span())) {
            code.write(counter, code.pure(Op.ADD, current, code.constant(1)));
            repeat(header, count.span());
        }
        code.switchTo(exits.end().destination());
    }

    private LoopExits open(Step.Label label) {
        int depth = cleanUps.depth();
        LoopExits exits = new LoopExits(
                new CleanUpStack.Exit(depth, code.newBlock(), List.of()),
                new CleanUpStack.Exit(depth, code.newBlock(), List.of()));
        loops.put(label, exits);
        return exits;
    }

    /** Goes on where {@code continue} does, and answers whether anything gets there. */
    private boolean endIteration(LoopExits exits, Span span) {
        code.jumpIfReachable(exits.next().destination());
        code.switchTo(exits.next().destination());
        positions.at(span);
        return code.isReachable();
    }

    private void repeat(Block header, Span span) {
        positions.at(span);
        checks.backEdge();
        code.jump(header);
    }

    private LoopExits exits(Step.Label label) {
        return Objects.requireNonNull(loops.get(label));
    }

    private void jump(CleanUpStack.Exit exit, Span span) {
        positions.at(span);
        cleanUps.jumpOut(exit);
    }

    private void attempt(Step.Try attempt) {
        int depth = cleanUps.depth();
        Block handler = code.newBlock();
        Block join = code.newBlock();
        cleanUps.push(new CleanUpStack.Handler(handler));
        block(attempt.body());
        cleanUps.popTo(depth);
        code.jumpIfReachable(join);
        code.switchTo(handler);
        block(attempt.handler());
        code.jumpIfReachable(join);
        code.switchTo(join);
    }
}
