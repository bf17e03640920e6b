package weft.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import weft.jit.arm64.machine.BlockOrder;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Sinking;
import weft.jit.arm64.regalloc.RegisterAllocator;
import weft.jit.arm64.select.Selector;
import weft.jit.ir.Function;

/** Seeded functions. {@code -Dweft.seeds=N} tries more of them. */
class GeneratedCodeTest {
    private static final int SEEDS = Integer.getInteger("weft.seeds", 400);

    @Test
    void codeAnswersWhatTheIrDefines() {
        Reference reference = new Reference();
        Random random = new Random(1);
        try (Rig rig = new Rig()) {
            for (int seed = 0; seed < SEEDS; seed++) {
                Function function = RandomFunction.generate("f" + seed, seed);
                assertThat(AbiRules.check(rig.load(function), symbol -> 0)).isEmpty();
                for (long bound : new long[] {3, 1000, Long.MAX_VALUE}) {
                    long[] arguments = random.longs(RandomFunction.PARAMETERS, -bound, bound)
                            .toArray();
                    assertThat(rig.run(function.symbol(), arguments))
                            .as("seed %d", seed)
                            .isEqualTo(reference.run(function, arguments));
                }
            }
        }
    }

    @Test
    void everyOperandIsWhereItsInstructionLooks() {
        for (int seed = 0; seed < SEEDS / 2; seed++) {
            MachineFunction function = allocated(seed);
            assertThatCode(() -> AllocationChecker.check(function))
                    .as("seed %d", seed)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void theCheckerNoticesMissingMoves() {
        MachineFunction function = allocated(1);
        function.blocks.forEach(block -> block.instructions.removeIf(each -> each.operation instanceof Operation.Move));
        assertThatThrownBy(() -> AllocationChecker.check(function)).hasMessageContaining("is not in");
    }

    private static MachineFunction allocated(long seed) {
        MachineFunction function = Selector.select(RandomFunction.generate("f", seed));
        BlockOrder.apply(function);
        Sinking.apply(function);
        RegisterAllocator.allocate(function);
        return function;
    }
}
