package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.jit.Compiler;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.stdlib.StandardLibrary;

/** The runtime's lock-free code under seeded interleavings, and proof that they would catch a race in each part of it. */
class InterleavingTest {
    private static final SourceLoader NO_FILES = (_, path) -> {
        throw new IOException("no such file: " + path);
    };
    private static final int SEEDS_TO_CATCH_A_BUG = 200;

    /** Twins of the atomics that are right whenever no other thread runs between their two accesses. */
    private static final String RACY = """
            @unchecked namespace rt {
            @inline fn racy_swap<T>(uptr at, T value, i64 order) -> T {
                T old = load_atomic<T>(at, ACQUIRE);
                store_atomic<T>(at, value, RELEASE);
                return old;
            }
            @inline fn racy_cas<T>(uptr at, T expected, T desired, i64 order) -> T {
                T old = load_atomic<T>(at, ACQUIRE);
                if (old == expected) store_atomic<T>(at, desired, RELEASE);
                return old;
            }
            @inline fn racy_add<T>(uptr at, T amount, i64 order) -> T {
                T old = load_atomic<T>(at, ACQUIRE);
                store_atomic<T>(at, old + amount, RELEASE);
                return old;
            }
            }
            """;

    private static final String RACY_ACQUIRE =
            "while (racy_swap<u32>(&self.guard.held, 1, ACQUIRE) != 0) yield_thread();";

    /** A scenario, and the bug to plant for it: the first {@code sound} after {@code fn function} becomes {@code racy}. */
    enum Part {
        INTENTS("runtime/tasks/states.lx", "leave_unstarted", "cas_atomic", "racy_cas"),
        WAKES("runtime/tasks/states.lx", "claim", "cas_atomic", "racy_cas"),
        PERMITS("runtime/tasks/pinned.lx", "resume_thread", "swap_atomic", "racy_swap"),
        MEMBERS("runtime/tasks/membership.lx", "add", "self.guard.acquire();", RACY_ACQUIRE),
        CHANNELS("stdlib/concurrency/raw_channel.lx", "enter", "self.guard.acquire();", RACY_ACQUIRE),
        SELECT("stdlib/concurrency/select.lx", "has_partner", "return true", "return false"),
        LOCKS("stdlib/concurrency/raw_mutex.lx", "try_acquire", "cas_atomic", "racy_cas"),
        SEMAPHORES("stdlib/concurrency/semaphore.lx", "try_acquire", "self.guard.acquire();", RACY_ACQUIRE),
        // Only the first long wait is left to the monitor, though the cycle may be open when that looks.
        LONG_CYCLES(
                "runtime/tasks/wait_cycles.lx", "add", "store_atomic", "if (!again && self.count == 1) store_atomic"),
        // The task is not told that its remainder has gone.
        REMAINDERS(
                "runtime/tasks/remainders.lx",
                "take_remainders",
                "task.remainder = rest.next;",
                "into.push(rest); return;"),
        THREAD_ENDS("runtime/tasks/threads.lx", "end_carrier", "swap_atomic", "racy_swap"),
        // The timers are looked at only after the pool's guard has been released.
        ALARMS(
                "runtime/tasks/monitor.lx",
                "check_for_deadlock",
                "|| has_timers) return",
                "|| lesser(worker_at(0).timers.deadline, worker_at(1).timers.deadline) != NEVER) return"),
        QUIESCENCE("runtime/tasks/monitor.lx", "release_quiescers", " && pool.wakes == wakes", ""),
        // The carrier goes on while it is detained.
        DETENTION(
                "runtime/tasks/externs.lx", "leave_blocking_call", "carrier().externs.detention.await_release();", ""),
        SHARING("runtime/memory/counts.lx", "drop_count", "add_atomic", "racy_add"),
        WEAK("runtime/memory/weak_slots.lx", "retain_if_alive", "cas_atomic", "racy_cas"),
        // A large struct's references are replaced as if no other thread could reach them.
        STRUCTS("runtime/memory/values.lx", "swap_value", "swap_reference(owner,", "swap_reference(0,"),
        // A batch is freed without waiting for the other threads.
        DEFERRED_FREES("runtime/memory/presence.lx", "others_have_seen", "if (seen < oldest) oldest = seen;", ""),
        MOVES("runtime/core/shared_arrays.lx", "exclude_others", "expected | DEAD", "expected"),
        // The batch is linked to the inbox only after it has been published.
        REMOTE_FREES("runtime/memory/cells.lx", "send_outbox", "last.next =", "defer last.next =");

        private final String file;
        private final String function;
        private final String sound;
        private final String racy;

        Part(String file, String function, String sound, String racy) {
            this.file = file;
            this.function = function;
            this.sound = sound;
            this.racy = racy;
        }

        Scenario asShipped() throws IOException {
            return Scenario.compile(
                    name().toLowerCase(Locale.ROOT), StandardLibrary.code(), StandardLibrary.compiler(NO_FILES));
        }

        Scenario withBug() throws IOException {
            List<Source> library = List.of(
                    StandardLibrary.source("runtime/runtime.lx"),
                    StandardLibrary.source("stdlib/library.lx"),
                    new Source("racy.lx", RACY, true));
            SourceLoader loader = (from, path) -> {
                String name = from.name().substring(0, from.name().lastIndexOf('/') + 1) + path;
                return new SourceLoader.Loaded(name, plantIn(StandardLibrary.source(name)));
            };
            Compiler compiler = new Compiler(
                    library,
                    List.of(StandardLibrary.concurrency()),
                    loader,
                    new Catalog(),
                    new Pipeline.Options(true, false));
            return Scenario.compile(name().toLowerCase(Locale.ROOT), compiler.compileLibrary(), compiler);
        }

        private Source plantIn(Source source) {
            if (!source.name().equals(file)) {
                return source;
            }
            String text = source.text();
            assertThat(text).containsSubsequence("fn " + function + "(", sound);
            int at = text.indexOf(sound, text.indexOf("fn " + function + "("));
            return new Source(file, text.substring(0, at) + racy + text.substring(at + sound.length()), true);
        }
    }

    @ParameterizedTest
    @EnumSource
    void holdsUnderEverySeed(Part part) throws IOException {
        Scenario scenario = part.asShipped();
        for (long seed : Seeds.chosen().toArray()) {
            assertThat(scenario.run(seed).failure())
                    .as("%s with -DfirstSeed=%d", part, seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(Part part) throws IOException {
        Scenario scenario = part.withBug();
        assertThat(LongStream.range(0, SEEDS_TO_CATCH_A_BUG)
                        .anyMatch(seed -> !scenario.run(seed).failure().isEmpty()))
                .as("%s", part)
                .isTrue();
    }

    @Test
    void aSeedDecidesTheWholeRun() throws IOException {
        Scenario scenario = Part.SELECT.asShipped();
        assertThat(scenario.run(1)).isEqualTo(scenario.run(1)).isNotEqualTo(scenario.run(2));
    }
}
