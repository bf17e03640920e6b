package weft.tests.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** The median times, in nanoseconds, of Weft and its peers on one workload. */
record Race(Workload workload, long weft, Map<String, Long> peers) {
    static final String HEADING = String.format(
            Locale.ROOT,
            "%-11s %-5s %9s %9s %-7s %7s   %s",
            "workload",
            "unit",
            "weft",
            "rival",
            "",
            "ratio",
            "every peer");

    /** Each round times every contender once, so that a disturbance falls on all alike. */
    static Race run(Workload workload, Contender weft, List<Contender> peers, int rounds)
            throws IOException, InterruptedException {
        List<Contender> all = new ArrayList<>(peers);
        all.add(weft);
        long[][] times = new long[all.size()][rounds];
        OptionalLong expected = workload.checksum();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < all.size(); i++) {
                Contender.Result result = all.get(i).run();
                expected = OptionalLong.of(expected.orElse(result.checksum()));
                if (result.checksum() != expected.getAsLong()) {
                    throw new IOException(all.get(i).name() + " printed the checksum " + result.checksum() + ", not "
                            + expected.getAsLong());
                }
                times[i][round] = result.nanoseconds();
            }
        }
        Map<String, Long> medians = new LinkedHashMap<>();
        for (int i = 0; i < peers.size(); i++) {
            medians.put(peers.get(i).name(), median(times[i]));
        }
        return new Race(workload, median(times[peers.size()]), medians);
    }

    static long median(long[] times) {
        Arrays.sort(times);
        return (times[(times.length - 1) / 2] + times[times.length / 2]) / 2;
    }

    /** The rival's time over Weft's, so that more is better. */
    double ratio() {
        return (double) Collections.min(peers.values()) / weft;
    }

    String row() {
        String start = String.format(
                Locale.ROOT, "%-11s %-5s %9s", workload.name(), workload.concurrent() ? "ns/op" : "ms", scaled(weft));
        if (peers.isEmpty()) {
            return start + "   (no peer was built)";
        }
        Map.Entry<String, Long> rival = Collections.min(peers.entrySet(), Map.Entry.comparingByValue());
        List<String> each = peers.entrySet().stream()
                .map(peer -> peer.getKey() + " " + scaled(peer.getValue()))
                .toList();
        return start
                + String.format(
                        Locale.ROOT,
                        " %9s %-7s %6.2fx   %s",
                        scaled(rival.getValue()),
                        rival.getKey(),
                        ratio(),
                        String.join(", ", each));
    }

    private String scaled(long nanoseconds) {
        return String.format(
                Locale.ROOT, "%.1f", nanoseconds / (workload.concurrent() ? (double) workload.operations() : 1e6));
    }
}
