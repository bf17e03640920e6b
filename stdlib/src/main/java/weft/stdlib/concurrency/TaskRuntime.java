package weft.stdlib.concurrency;

import java.util.List;
import weft.jit.abi.LibraryName;

/** What the concurrent statements, and the checks on them, name in the runtime and the library. */
final class TaskRuntime {
    private TaskRuntime() {}

    static List<LibraryName> all() {
        return LibraryName.all(Function.values(), RawClass.values(), PublicType.values(), Constant.values());
    }

    enum Function implements LibraryName.OfFunction {
        NEW_TASK("rt.new_task", "fn() -> Task"),
        LAUNCH("rt.launch", "fn(Task, uptr, i64, i64)"),
        TASK_FOR_BLOCK("rt.task_for_block", "fn(str, fn()) -> Task"),
        LAUNCH_BLOCK("rt.launch_block", "fn(Task)"),
        ENTER_BLOCK("rt.enter_block", "fn()"),
        TAKE_BACK("rt.Intent.take_back", "fn(self) -> bool"),
        SCOPE_FAIL("rt.Scope.fail", "fn(self)"),
        SCOPE_EXPIRE("rt.Scope.expire", "fn(self)"),
        SHARE_COPY("rt.share_copy", "fn<T>(T)"),
        NEW_LASTING_INTENT("rt.new_lasting_intent", "fn() -> Intent"),
        AWAIT_LASTING("rt.await_lasting", "fn(Intent) -> Intent"),
        CANCEL_LASTING("rt.cancel_lasting", "fn(Intent)"),
        PANIC_AWAITED_TWICE("rt.panic_awaited_twice", "fn()"),
        ENTER_LOCK("rt.enter_lock", "fn<L>(L)"),
        LEAVE_LOCK("rt.leave_lock", "fn<L>(L)"),
        THREAD_CELL("rt.thread_cell", "fn<T>(uptr, T) -> Cell<T>");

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

        /** How a template names it. */
        @Override
        public String toString() {
            return symbol;
        }
    }

    enum RawClass implements LibraryName.OfClass {
        TASK("rt.Task"),
        CALL("rt.Call"),
        INTENT("rt.Intent"),
        SCOPE("rt.Scope"),
        SELECT("rt.Select");

        private final String symbol;

        RawClass(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        /** How a template names it. */
        @Override
        public String toString() {
            return symbol;
        }
    }

    enum PublicType implements LibraryName.OfClass {
        CHAN("Chan"),
        ORDERING("Ordering");

        private final String symbol;

        PublicType(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }
    }

    enum Constant implements LibraryName.OfConstant {
        CALL_WORDS("rt.CALL_WORDS"),
        SAME_STRUCT("rt.SAME_STRUCT"),
        ARM_WORDS("rt.ARM_WORDS");

        private final String symbol;

        Constant(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        /** How a template names it. */
        @Override
        public String toString() {
            return symbol;
        }
    }
}
