package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.jit.Compiler;
import weft.jit.code.CompiledFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Parser;
import weft.jit.ir.ValueType;
import weft.jit.ir.ownership.OwnershipVerifier;
import weft.jit.source.Source;
import weft.repl.session.SourceFiles;
import weft.stdlib.StandardLibrary;

/** The ownership verifier must notice every count that is spoilt in the IR of real programs, optimised or not. */
class MiscountsTest {
    private static final List<String> PROGRAMS = List.of("json.lx", "treap.lx", "interpreter.lx", "closures.lx");
    private static final List<String> PASSES = List.of("lower", "counts", "rotate");
    private static final int MUTANTS_PER_SEED = 40;

    /** An instruction, by its id, in a function that is parsed afresh for each change. */
    private record Site(String text, int id) {}

    private static final List<Site> COUNTS = new ArrayList<>();
    private static final List<Site> PASSED_LOADS = new ArrayList<>();

    @BeforeAll
    static void compile() throws IOException {
        for (String name : PROGRAMS) {
            Path file = Project.ROOT.resolve("tests/bench/lx").resolve(name);
            Compiler compiler = StandardLibrary.compiler(new SourceFiles(Project.ROOT.resolve("tests/bench/lx")));
            List<CompiledFunction> functions = compiler.compileListing(new Source(name, Files.readString(file), false))
                    .code()
                    .functions();
            compiler.commit();
            for (CompiledFunction function : functions) {
                // Closures and the top level have no names to be asked for by.
                if (!function.symbol().contains(".closure")
                        && !function.symbol().startsWith("top_level")) {
                    PASSES.forEach(pass -> collect(compiler.ir(function.symbol(), pass)));
                }
            }
        }
    }

    private static void collect(String text) {
        Function function = Parser.parse(text).getFirst();
        verify(function);
        for (Block block : function.blocks()) {
            for (Instruction it : block.instructions()) {
                if ((it.op() == Op.RETAIN || it.op().isRelease()) && mayHaveCounts(it.operand(0), block)) {
                    COUNTS.add(new Site(text, it.id()));
                } else if (it.op() == Op.LOAD_REF && isOnlyPassed(it)) {
                    PASSED_LOADS.add(new Site(text, it.id()));
                }
            }
        }
    }

    /** A change to the counts of a constant, or of what a branch has found to be null, changes nothing. */
    private static boolean mayHaveCounts(Instruction value, Block where) {
        Function function = where.function();
        return !value.op().isFloating()
                && function.find(Op.BRANCH).stream()
                        .filter(branch -> branch.operand(0) == value)
                        .noneMatch(branch ->
                                function.dominators().dominates(branch.block().successor(1), where));
    }

    /** Whether it is given to a call, and otherwise only released. */
    private static boolean isOnlyPassed(Instruction load) {
        List<Instruction> users = select(
                load.block().function(), it -> Arrays.asList(it.operands()).contains(load));
        return users.stream().anyMatch(it -> it.op().isCall())
                && users.stream().allMatch(it -> it.op().isCall() || it.op().isRelease());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void aDroppedCountIsNoticed(long seed) {
        mutate(COUNTS, seed, Instruction::remove, "");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void aDoubledCountIsNoticed(long seed) {
        mutate(COUNTS, seed, MiscountsTest::repeat, "");
    }

    /** The counts still balance, so only the check of uses can tell. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#few")
    void anArgumentThatIsLoadedWithoutItsCountIsNoticed(long seed) {
        mutate(PASSED_LOADS, seed, MiscountsTest::cancel, "is used when nothing keeps it alive");
    }

    private static void repeat(Instruction count) {
        Block block = count.block();
        // The copy cannot unwind, so that it needs no handler of its own.
        Op op = count.op() == Op.RETAIN ? Op.RETAIN : Op.RELEASE_INERT;
        block.insert(
                block.instructions().indexOf(count), block.function().create(op, ValueType.VOID, count.operand(0)));
    }

    private static void cancel(Instruction load) {
        select(load.block().function(), it -> it.op().isRelease() && it.operand(0) == load)
                .forEach(Instruction::remove);
        load.become(Op.LOAD, load.operand(0));
    }

    private static void mutate(List<Site> sites, long seed, Consumer<Instruction> mutation, String fault) {
        assertThat(sites).hasSizeGreaterThan(10);
        List<Site> shuffled = new ArrayList<>(sites);
        Collections.shuffle(shuffled, new Random(seed));
        for (Site site : shuffled.subList(0, Math.min(MUTANTS_PER_SEED, sites.size()))) {
            Function function = Parser.parse(site.text()).getFirst();
            Instruction victim = select(function, it -> it.id() == site.id()).getFirst();
            String description = victim.op() + " in " + victim.block() + " of\n" + site.text();
            mutation.accept(victim);
            function.tidy();
            assertThatThrownBy(() -> verify(function), "%s", description)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining(fault);
        }
    }

    private static List<Instruction> select(Function function, Predicate<Instruction> wanted) {
        List<Instruction> all = new ArrayList<>();
        for (Block block : function.blocks()) {
            all.addAll(block.phis());
            all.addAll(block.instructions());
        }
        return all.stream().filter(wanted).toList();
    }

    /** The text does not say which callees can unwind. Those that have a handler can, and so can those that panic. */
    private static void verify(Function function) {
        List<String> unwinding = function.find(Op.CALL).stream()
                .filter(call -> call.handler() != null || isLastToRun(call))
                .map(Instruction::symbol)
                .toList();
        OwnershipVerifier.verify(function, "the mutation", unwinding::contains);
    }

    private static boolean isLastToRun(Instruction call) {
        Instruction last = call.block().last();
        return last.op() == Op.UNREACHABLE && last.id() == call.id() + 1;
    }
}
