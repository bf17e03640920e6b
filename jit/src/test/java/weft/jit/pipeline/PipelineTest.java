package weft.jit.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import weft.jit.code.CompiledFunction;
import weft.jit.ir.Function;
import weft.jit.ir.Parser;

class PipelineTest {
    private static final Pipeline.Options OPTIMISED = new Pipeline.Options(true, true);
    private static final String TWICE = """
            function twice(i64) -> i64 unchecked
            b0:
              v0 = parameter [0]
              v1 = add v0, v0
              return v1
            """;
    private static final String MAIN = """
            function main() -> i64 unchecked
            b0:
              v0 = call $twice 21
              return v0
            """;

    private static Definitions of(String text) {
        Map<String, Function> functions = new HashMap<>();
        Parser.parse(text).forEach(function -> functions.put(function.symbol(), function));
        return symbol -> new Definition.Code(Objects.requireNonNull(functions.remove(symbol), symbol));
    }

    private static List<String> emitted(Catalog catalog, Pipeline.Options options, String text) {
        return new Pipeline(catalog, options)
                .compile(List.of("main"), of(text)).code().functions().stream()
                        .map(CompiledFunction::symbol)
                        .toList();
    }

    @Test
    void onlyWhatIsStillCalledIsEmitted() {
        assertThat(emitted(new Catalog(), OPTIMISED, MAIN + TWICE)).containsExactly("main");
        assertThat(emitted(new Catalog(), new Pipeline.Options(false, true), MAIN + TWICE))
                .containsExactly("twice", "main");
    }

    @Test
    void aPatchableFunctionIsNeverInlined() {
        assertThat(emitted(new Catalog(), OPTIMISED, MAIN + TWICE.replace("unchecked", "unchecked patchable")))
                .containsExactly("main", "twice");
    }

    @Test
    void theCatalogChangesOnlyOnCommitAndSurvivesAsBytes() {
        Catalog catalog = new Catalog();
        Build build = new Pipeline(catalog, OPTIMISED).compile(List.of("twice"), of(TWICE));
        assertThat(catalog.holds("twice")).isFalse();
        catalog.commit(build);
        Catalog reread = Catalog.read(ByteBuffer.wrap(catalog.toBytes()));
        assertThat(reread.holds("twice")).isTrue();
        assertThat(reread.holds("main")).isFalse();
        assertThat(new Pipeline(reread, OPTIMISED).dump("main", of(MAIN), null)).contains("return 42");
        assertThat(reread.toBytes()).isEqualTo(catalog.toBytes());
    }

    @Test
    void aDumpShowsTheFunctionAfterAPass() {
        Pipeline pipeline = new Pipeline(new Catalog(), OPTIMISED);
        assertThat(pipeline.dump("main", of(MAIN + TWICE), "lower")).isEqualTo(MAIN);
        assertThat(pipeline.dump("main", of(MAIN + TWICE), "inline")).contains("return 42");
        assertThat(Pipeline.passNames()).doesNotHaveDuplicates();
    }

    @Test
    void uncheckedRecursionIsRefused() {
        String text = MAIN.replace("$twice 21", "$other")
                + MAIN.replace("main", "other").replace("$twice 21", "$main");
        assertThatThrownBy(() -> emitted(new Catalog(), OPTIMISED, text.replace("unchecked", "unchecked noinline")))
                .isInstanceOf(UncheckedRecursion.class)
                .hasMessageContaining("other -> main -> other");
    }

    @Test
    void inliningStopsBeforePositionsGrowLong() {
        StringBuilder text = new StringBuilder(MAIN.replace("$twice", "$f0"))
                .append(TWICE.replace("twice", "f100").replace("unchecked", "unchecked noinline"));
        for (int i = 0; i < 100; i++) {
            text.append("position a.lx 1 f\n");
            text.append(TWICE.replace("twice", "f" + i).replace("add v0, v0", "call $f" + (i + 1) + " v0 at 0"));
        }
        assertThat(emitted(new Catalog(), OPTIMISED, text.toString())).hasSize(6);
    }

    @Test
    void emittingBesideTheOptimiserChangesNothing() {
        String link = TWICE.replace("unchecked", "noinline");
        StringBuilder text = new StringBuilder(MAIN.replace("$twice", "$f0"))
                .append(link.replace("twice", "f100"))
                .append(TWICE.replace("twice", "rt.check_entry"));
        for (int i = 0; i < 100; i++) {
            text.append(link.replace("twice", "f" + i).replace("add v0, v0", "call $f" + (i + 1) + " v0"));
        }
        AtomicInteger handedOver = new AtomicInteger();
        Pipeline beside = new Pipeline(new Catalog(), OPTIMISED);
        beside.emitOn(new Background() {
            @Override
            public <T> Supplier<T> begin(Supplier<T> job) {
                handedOver.incrementAndGet();
                return CompletableFuture.supplyAsync(job)::join;
            }
        });
        Pipeline alone = new Pipeline(new Catalog(), OPTIMISED);

        assertThat(beside.compile(List.of("main"), of(text.toString())).code())
                .usingRecursiveComparison()
                .isEqualTo(alone.compile(List.of("main"), of(text.toString())).code());
        assertThat(handedOver).hasPositiveValue();
    }

    @Test
    void aLongChainOfCallsNeedsNoDeepStack() {
        StringBuilder text = new StringBuilder(MAIN.replace("$twice", "$f0")).append(TWICE.replace("twice", "f10000"));
        for (int i = 0; i < 10_000; i++) {
            text.append(TWICE.replace("twice", "f" + i).replace("add v0, v0", "call $f" + (i + 1) + " v0"));
        }
        assertThat(emitted(new Catalog(), OPTIMISED, text.toString())).containsExactly("main");
    }
}
