package weft.tests.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** One way to run one workload: a program that prints {@code CHECKSUM NANOSECONDS}. */
record Contender(String name, List<String> command, Map<String, String> environment) {
    private static final int PATIENCE_SECONDS = 300;
    private static final Map<String, String> ONE_WORKER = Map.of(
            "GOMAXPROCS",
            "1",
            "TOKIO_WORKER_THREADS",
            "1",
            "RAYON_NUM_THREADS",
            "1",
            "JDK_JAVA_OPTIONS",
            "-XX:ActiveProcessorCount=1");

    record Result(long checksum, long nanoseconds) {
        /** From the last line of a program's output. */
        static Optional<Result> parse(List<String> lines) {
            if (lines.isEmpty() || !lines.getLast().matches("-?\\d+ \\d+")) {
                return Optional.empty();
            }
            String[] words = lines.getLast().split(" ", 2);
            return Optional.of(new Result(Long.parseLong(words[0]), Long.parseLong(words[1])));
        }
    }

    static Contender weft(Path root, Workload workload, List<String> options) {
        List<String> command =
                new ArrayList<>(List.of(root.resolve("scripts/weft").toString()));
        command.addAll(options);
        command.add(root.resolve("tests/bench/lx/" + workload.name() + ".lx").toString());
        command.add(Long.toString(workload.size()));
        return new Contender("weft", command, Map.of());
    }

    /** Each peer that was built, at its defaults and, where workers matter, with one. */
    static List<Contender> peers(Path built, Workload workload) {
        List<Contender> peers = new ArrayList<>();
        for (String peer : workload.peers()) {
            if (!Files.isExecutable(built.resolve(peer))) {
                continue;
            }
            List<String> command =
                    List.of(built.resolve(peer).toString(), workload.name(), Long.toString(workload.size()));
            peers.add(new Contender(peer, command, Map.of()));
            if (workload.concurrent()) {
                peers.add(new Contender(peer + "/1", command, ONE_WORKER));
            }
        }
        return peers;
    }

    Result run() throws IOException, InterruptedException {
        Path log = Files.createTempFile("weft-bench", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException(name + " did not finish in " + PATIENCE_SECONDS + " s");
            }
            List<String> lines = Files.readAllLines(log);
            Optional<Result> result = Result.parse(lines);
            if (process.exitValue() != 0 || result.isEmpty()) {
                throw new IOException(name + " exited with " + process.exitValue() + ":\n" + String.join("\n", lines));
            }
            return result.get();
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
