package weft.runtime;

import java.util.List;
import weft.jit.abi.LibraryName;

/** What {@link Observer} uses of {@code observer.lx}, which only the observed library has. */
final class ObserverExports {
    private ObserverExports() {}

    static List<LibraryName> all() {
        return LibraryName.all(
                Function.values(), Global.values(), Constant.values(), RawClass.values(), Field.values());
    }

    enum Function implements LibraryName.OfFunction, LibraryName.Exported {
        DRAW_SCHEDULE("rt.draw_schedule", "fn(u64, i64)"),
        FORGET_RUN("rt.forget_run", "fn() -> i64"),
        RACES_FOUND("rt.races_found", "fn() -> i64");

        private final String symbol;
        private final String signature;

        Function(String symbol, String signature) {
            this.symbol = symbol;
            this.signature = signature;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        @Override
        public String signature() {
            return signature;
        }
    }

    enum Global implements LibraryName.OfGlobal, LibraryName.Exported {
        FINDING_RACES("rt.finding_races", "bool"),
        TRACING("rt.tracing", "bool"),
        MUTED("rt.muted", "bool"),
        RACES("rt.races", "uptr"),
        RAN_OUT_OF_STEPS("rt.ran_out_of_steps", "bool"),
        SWITCHES("rt.switches", "i64"),
        STEPS_TAKEN("rt.steps_taken", "i64"),
        STEPS_AT_PANIC("rt.steps_at_panic", "i64"),
        STEP_LOG("rt.step_log", "uptr"),
        TRACE_IS_CUT_SHORT("rt.trace_is_cut_short", "bool"),
        TRACE_CHUNKS("rt.trace_chunks", "TraceChunk");

        private final String symbol;
        private final String type;

        Global(String symbol, String type) {
            this.symbol = symbol;
            this.type = type;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        @Override
        public String type() {
            return type;
        }
    }

    enum Constant implements LibraryName.OfConstant, LibraryName.Exported {
        SITE_BITS("rt.SITE_BITS"),
        NUMBER_SHIFT("rt.NUMBER_SHIFT"),
        STARTED_AT_SHIFT("rt.STARTED_AT_SHIFT"),
        WROTE("rt.WROTE"),
        STEPS_KEPT("rt.STEPS_KEPT"),
        WOKEN("rt.WOKEN"),
        ENDED("rt.ENDED"),
        STILL_RUNNING("rt.STILL_RUNNING"),
        STEPPED_ASIDE("rt.STEPPED_ASIDE");

        private final String symbol;

        Constant(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }
    }

    enum RawClass implements LibraryName.OfClass, LibraryName.Exported {
        RACE("rt.Race"),
        LOGGED_STEP("rt.LoggedStep"),
        TRACE_CHUNK("rt.TraceChunk"),
        TRACE_EVENT("rt.TraceEvent");

        private final String symbol;

        RawClass(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }
    }

    enum Field implements LibraryName.OfField, LibraryName.Exported {
        RACE_EARLIER("rt.Race.earlier", "Access"),
        RACE_LATER("rt.Race.later", "Access"),
        ACCESS_WHO("rt.Access.who", "u64"),
        ACCESS_WHAT("rt.Access.what", "u64"),
        LOGGED_STEP_TASK("rt.LoggedStep.task", "i64"),
        LOGGED_STEP_NAME("rt.LoggedStep.name", "uptr"),
        LOGGED_STEP_SITE("rt.LoggedStep.site", "i64"),
        TRACE_CHUNK_OLDER("rt.TraceChunk.older", "TraceChunk"),
        TRACE_CHUNK_WORKER("rt.TraceChunk.worker", "i64"),
        TRACE_CHUNK_COUNT("rt.TraceChunk.count", "i64"),
        TRACE_EVENT_TASK("rt.TraceEvent.task", "i64"),
        TRACE_EVENT_NAME("rt.TraceEvent.name", "uptr"),
        TRACE_EVENT_START("rt.TraceEvent.start", "i64"),
        TRACE_EVENT_END("rt.TraceEvent.end", "i64"),
        TRACE_EVENT_ENDING("rt.TraceEvent.ending", "i64"),
        TRACE_EVENT_SITE("rt.TraceEvent.site", "i64");

        private final String symbol;
        private final String type;

        Field(String symbol, String type) {
            this.symbol = symbol;
            this.type = type;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        @Override
        public String type() {
            return type;
        }
    }
}
