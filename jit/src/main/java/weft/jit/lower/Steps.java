package weft.jit.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Operations;
import weft.jit.tree.Step;
import weft.jit.types.Routine;

/** Lowers statements. */
final class Steps {
    private record LoopExits(Scopes.Exit end, Scopes.Exit next) {}

    private final BodyLowering body;
    private final Builder code;
    private final Scopes scopes;
    private final Map<Step.Label, LoopExits> loops = new HashMap<>();

    Steps(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
        scopes = body.scopes;
    }

    void block(Step.Block block) {
        int depth = scopes.depth();
        List<Step> steps = block.steps();
        boolean hasWords = body.routine.is(Routine.Trait.WORDS);
        int next = 0;
        while (next < steps.size() && code.isReachable()) {
            int start = next;
            while (hasWords && next < steps.size() && steps.get(next).isOnlyWords()) {
                next++;
            }
            if (next > start) {
                body.words.emit(steps.subList(start, next));
            } else {
                Step step = steps.get(next++);
                body.interruptions.during(step, () -> statement(step));
            }
        }
        scopes.popTo(depth);
    }

    /** Lowers a step of a sequence, whose temporaries belong to the statement around it. */
    void midStatement(Step step) {
        switch (step) {
            case Step.Declare declare ->
                body.locals.declareTemporary(declare.local(), body.terms.evaluate(declare.value()));
            case Step.Assign assign -> body.places.assign(assign, true);
            case Step.Update update -> body.places.update(update, true);
            case Step.Evaluate evaluate -> body.terms.evaluate(evaluate.value());
            default -> block(new Step.Block(List.of(step)));
        }
    }

    private void statement(Step step) {
        int depth = scopes.depth();
        switch (step) {
            case Step.Block block -> block(block);
            case Step.Declare declare -> {
                declare(declare);
                return;
            }
            case Step.CleanUp cleanUp -> {
                body.at(cleanUp.span());
                scopes.push(new Scopes.Deferred(cleanUp));
                return;
            }
            case Step.Assign assign -> body.places.assign(assign, false);
            case Step.Update update -> body.places.update(update, false);
            case Step.Evaluate evaluate -> body.terms.evaluate(evaluate.value());
            case Step.If choice -> choose(choice);
            case Step.Loop loop -> loop(loop);
            case Step.Count count -> count(count);
            case Step.Break(Step.Label label, Span span) -> jump(exits(label).end(), span);
            case Step.Continue(Step.Label label, Span span) -> jump(exits(label).next(), span);
            case Step.Return exit -> body.returns.lower(exit);
            case Step.Try attempt -> attempt(attempt);
        }
        scopes.popTo(depth);
    }

    private void declare(Step.Declare declare) {
        int depth = scopes.depth();
        body.at(declare.span());
        Operand value = body.terms.evaluate(declare.value());
        body.at(declare.span());
        boolean holdsCount = body.locals.declare(declare.local(), value, depth);
        scopes.popTo(holdsCount ? depth + 1 : depth);
    }

    /** A chain of {@code else if} is walked with a loop, and its arms meet in one block. */
    private void choose(Step.If first) {
        Block join = code.newBlock();
        Step.If choice = first;
        List<Instruction> subjects = new ArrayList<>(0);
        while (true) {
            body.conditions.readTagFor(choice.condition(), subjects);
            Conditions.Fork fork = body.conditions.test(choice.condition());
            code.switchTo(fork.ifTrue());
            block(choice.then());
            goOnIn(join);
            code.switchTo(fork.ifFalse());
            List<Step> rest = choice.otherwise().steps();
            if (rest.size() != 1 || !(rest.getFirst() instanceof Step.If next) || !code.isReachable()) {
                break;
            }
            choice = next;
        }
        block(choice.otherwise());
        body.conditions.forgetTags(subjects);
        goOnIn(join);
        code.switchTo(join);
    }

    private void loop(Step.Loop loop) {
        Block header = code.newBlock();
        code.jump(header);
        code.switchTo(header);
        body.at(loop.span());
        Conditions.Fork fork = body.conditions.test(loop.condition());
        LoopExits exits = open(loop.label());
        code.switchTo(fork.ifFalse());
        goOnIn(exits.end().destination());
        code.switchTo(fork.ifTrue());
        block(loop.body());
        if (endPass(exits, loop.span())) {
            for (Local local : loop.perPass()) {
                body.locals.renew(local);
            }
            block(loop.step());
            repeat(header, loop.span());
        }
        code.switchTo(exits.end().destination());
    }

    private void count(Step.Count count) {
        int depth = scopes.depth();
        Variable counter = new Variable(ValueType.I64);
        code.write(counter, body.terms.value(count.from()));
        Instruction limit = body.terms.value(count.to());
        body.at(count.span());
        scopes.popTo(depth);
        Block header = code.newBlock();
        Block pass = code.newBlock();
        LoopExits exits = open(count.label());
        code.jump(header);
        code.switchTo(header);
        Instruction current = code.read(counter);
        Op below = Operations.isUnsignedWord(count.counter().type()) ? Op.ULT : Op.LT;
        code.branch(code.pure(below, current, limit), pass, exits.end().destination());
        code.switchTo(pass);
        body.locals.declare(count.counter(), Operand.lasting(current), depth);
        block(count.body());
        scopes.popTo(depth);
        if (endPass(exits, count.span())) {
            code.write(counter, code.pure(Op.ADD, current, code.constant(1)));
            repeat(header, count.span());
        }
        code.switchTo(exits.end().destination());
    }

    private LoopExits open(Step.Label label) {
        int depth = scopes.depth();
        LoopExits exits = new LoopExits(
                new Scopes.Exit(depth, code.newBlock(), null), new Scopes.Exit(depth, code.newBlock(), null));
        loops.put(label, exits);
        return exits;
    }

    /** Goes on where {@code continue} does, and answers whether anything gets there. */
    private boolean endPass(LoopExits exits, Span span) {
        goOnIn(exits.next().destination());
        code.switchTo(exits.next().destination());
        body.at(span);
        return code.isReachable();
    }

    private void repeat(Block header, Span span) {
        body.at(span);
        body.checks.backEdge();
        code.jump(header);
    }

    private LoopExits exits(Step.Label label) {
        return Objects.requireNonNull(loops.get(label));
    }

    private void jump(Scopes.Exit exit, Span span) {
        body.at(span);
        scopes.leave(exit);
    }

    private void attempt(Step.Try attempt) {
        int depth = scopes.depth();
        Block handler = code.newBlock();
        Block join = code.newBlock();
        scopes.push(new Scopes.Handler(handler));
        block(attempt.body());
        scopes.popTo(depth);
        goOnIn(join);
        code.switchTo(handler);
        block(attempt.handler());
        goOnIn(join);
        code.switchTo(join);
    }

    private void goOnIn(Block block) {
        if (code.isReachable()) {
            code.jump(block);
        }
    }
}
