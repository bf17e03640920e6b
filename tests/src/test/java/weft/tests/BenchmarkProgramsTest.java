package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each workload at a small size, against the checksum that the Go peer prints for it. */
class BenchmarkProgramsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            pingpong, 1000, 500500
            stream, 5000, 12497500
            objects, 5000, 37492500
            mpmc, 5000, 12497500
            select, 5000, 12497500
            ring, 2000, 501054
            spawn, 1000, 499500
            forkjoin, 15, 610
            skynet, 1000, 499500
            mutex, 8001, 8001
            parked, 1000, 499500
            condvar, 100, 100
            semaphore, 100, 100
            deadline, 100, 4950
            cancel, 100, 4950
            timers, 100, 4950
            thread, 100, 4950
            texts, 100, 690
            graphs, 100, 1500
            fib, 20, 6765
            sieve, 10000, 5736396
            matmul, 20, 96068
            nbody, 1000, 1775343
            fannkuch, 6, 211510
            trees, 8, 16623
            hashmap, 2000, 2001000
            sort, 3000, 2240271251
            strings, 3000, 18262
            interpreter, 1000, 281940
            bytecode, 1000, 832504
            json, 1, 1075967533441
            dijkstra, 1, 1977236
            life, 1, 23659
            edits, 20, 7406
            closures, 50, 1493100
            shapes, 5, 222883
            treap, 2000, 22538
            lzw, 3000, 2630104
            """)
    void printsThePeersChecksum(String workload, String size, String checksum) {
        Transcript run = Weft.inProcess(
                Project.ROOT.resolve("tests/bench/lx"),
                List.of(workload + ".lx", size),
                new byte[0],
                Duration.ofSeconds(60),
                true);
        assertThat(run.stdout()).as(run.stderr()).startsWith(checksum + " ");
    }
}
