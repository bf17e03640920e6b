package weft.jit.lower.steps;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.terms.Conditions;
import weft.jit.tree.Step;

/** Lowers {@code if} and {@code match}: to a switch where arms make {@link Cases}, and otherwise to branches. */
final class Choices {
    private final Builder code;
    private final Conditions conditions;
    private final CleanUpStack.BlockEmitter blocks;

    Choices(Builder code, Conditions conditions, CleanUpStack.BlockEmitter blocks) {
        this.code = code;
        this.conditions = conditions;
        this.blocks = blocks;
    }

    /** A chain of {@code else if} is walked with a loop, and its arms meet in one block. */
    void lower(Step.If first) {
        List<Cases.Arm> arms = new ArrayList<>(List.of(Cases.Arm.of(first)));
        Step.Block otherwise = first.otherwise();
        while (otherwise.steps().size() == 1 && otherwise.steps().getFirst() instanceof Step.If next) {
            arms.add(Cases.Arm.of(next));
            otherwise = next.otherwise();
        }
        Block join = code.newBlock();
        tryArms(arms, join);
        blocks.block(otherwise);
        code.jumpIfReachable(join);
        code.switchTo(join);
    }

    /** Runs the first arm whose conditions hold, and then goes to {@code join}. Lowering goes on where none did. */
    private void tryArms(List<Cases.Arm> arms, Block join) {
        int next = 0;
        while (next < arms.size() && code.isReachable()) {
            Cases cases = Cases.leading(arms.subList(next, arms.size()));
            if (cases == null) {
                tryArm(arms.get(next++), join);
            } else {
                switchAmong(cases, join);
                next += cases.armCount();
            }
        }
    }

    private void tryArm(Cases.Arm arm, Block join) {
        Conditions.Fork fork = arm.conditions().isEmpty()
                ? new Conditions.Fork(code.currentBlock(), code.newBlock())
                : conditions.test(arm.condition());
        code.switchTo(fork.ifTrue());
        blocks.block(arm.body());
        code.jumpIfReachable(join);
        code.switchTo(fork.ifFalse());
    }

    private void switchAmong(Cases cases, Block join) {
        Instruction key = conditions.key(cases.subject(), cases.span());
        List<Long> keys = new ArrayList<>();
        List<Block> targets = new ArrayList<>();
        for (Cases.Group group : cases.groups()) {
            for (long each : group.keys()) {
                keys.add(each);
                targets.add(code.newBlock());
            }
        }
        Block unmatched = code.newBlock();
        code.switchOn(key, keys, targets, unmatched);
        int next = 0;
        for (Cases.Group group : cases.groups()) {
            Block start = code.newBlock();
            for (int i = 0; i < group.keys().size(); i++) {
                code.switchTo(targets.get(next++));
                code.jump(start);
            }
            code.switchTo(start);
            tryArms(group.arms(), join);
            code.jumpIfReachable(unmatched);
        }
        code.switchTo(unmatched);
    }
}
