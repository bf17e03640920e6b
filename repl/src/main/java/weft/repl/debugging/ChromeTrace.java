package weft.repl.debugging;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;
import weft.runtime.Observer;

/** Writes a trace as the JSON that Perfetto reads: a track per worker, a slice per run, and an arrow wherever one run starts or wakes another. */
final class ChromeTrace {
    private final Trace trace;
    private final Writer out;
    private String separator = "";

    ChromeTrace(Trace trace, Writer out) {
        this.trace = trace;
        this.out = out;
    }

    void write() throws IOException {
        out.write("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
        for (Map.Entry<Long, String> worker : trace.workers().entrySet()) {
            event(
                    "M",
                    "thread_name",
                    worker.getKey(),
                    trace.start(),
                    "\"args\":{\"name\":" + quoted(worker.getValue()) + "}");
        }
        long arrows = 0;
        for (Trace.Slice slice : trace.slices()) {
            Observer.Run run = slice.run();
            event(
                    "X",
                    run.name(),
                    run.worker(),
                    run.start(),
                    "\"dur\":" + microseconds(run.end() - run.start()) + ",\"args\":{\"task\":" + run.task()
                            + ",\"then\":" + quoted(trace.ending(run)) + "}");
            Observer.Wake wake = slice.wake();
            if (wake != null && trace.isByTask(wake)) {
                String arrow = "\"cat\":\"wake\",\"id\":" + ++arrows;
                event("s", "wake", wake.worker(), wake.time(), arrow);
                event("f", "wake", run.worker(), run.start(), arrow + ",\"bp\":\"e\"");
            }
        }
        out.write("\n]}\n");
    }

    private void event(String phase, String name, long worker, long time, String more) throws IOException {
        out.write(separator + "\n{\"ph\":\"" + phase + "\",\"name\":" + quoted(name) + ",\"pid\":1,\"tid\":" + worker
                + ",\"ts\":" + microseconds(time - trace.start()) + "," + more + "}");
        separator = ",";
    }

    private static String microseconds(long nanoseconds) {
        return BigDecimal.valueOf(nanoseconds, 3).toPlainString();
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                json.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }
}
