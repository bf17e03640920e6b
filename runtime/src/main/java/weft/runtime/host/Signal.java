package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.locks.LockSupport;

/** The signals that ask a process to stop. A handler belongs to the process, so the newest replaces all others. */
public enum Signal {
    HUP(1),
    INT(2),
    TERM(15);

    private static final int SIGNALLED = 128;
    private static final int SIGQUIT = 3;
    private static final int SIGTSTP = 20;
    private static final long SIG_DFL = 0;
    private static final long SIG_IGN = 1;
    /** More than a {@code struct sigaction}, which starts with the handler. */
    private static final int SIGACTION_BYTES = 256;

    private static final long QUIT_WATCH_NANOSECONDS = 100_000_000;

    private final int number;

    Signal(int number) {
        this.number = number;
    }

    /** The exit status of a process that it ends. */
    public int status() {
        return SIGNALLED + number;
    }

    /**
     * Runs {@code action} on a new thread each time that the signal arrives, unless the process was started with it
     * ignored. This goes by reflection, because javac warns of any use of {@code sun.misc} and cannot be told not to.
     */
    public void handle(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            InvocationHandler run = (_, _, _) -> {
                action.run();
                return null;
            };
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name()),
                            Proxy.newProxyInstance(Signal.class.getClassLoader(), new Class<?>[] {handler}, run));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot handle SIG" + name(), e);
        }
    }

    /** Makes SIGQUIT end the process, as it does any other. The JVM would dump its threads, and lets no Java handle it. */
    public static void endOnQuit() {
        NativeCall.libc("signal", SIGQUIT, SIG_DFL);
    }

    /**
     * Runs {@code action} shortly after each SIGQUIT. As no Java may handle that signal, C's {@code sigignore} does, and a
     * thread watches for the mark that it leaves: the signal has become ignored.
     */
    public static void onQuit(Runnable action) {
        long handler = NativeCall.find("sigignore");
        NativeCall.libc("signal", SIGQUIT, handler);
        Thread.ofPlatform().daemon().name("weft-quit").start(() -> {
            MemorySegment disposition = Arena.global().allocate(SIGACTION_BYTES, Long.BYTES);
            while (true) {
                LockSupport.parkNanos(QUIT_WATCH_NANOSECONDS);
                NativeCall.libc("sigaction", SIGQUIT, 0, disposition.address());
                if (disposition.get(JAVA_LONG, 0) == SIG_IGN) {
                    NativeCall.libc("signal", SIGQUIT, handler);
                    action.run();
                }
            }
        });
    }

    /** Stops the process as Ctrl-Z does, and returns once it is continued. SIGTSTP must have no handler. */
    public static void suspend() {
        NativeCall.libc("raise", SIGTSTP);
    }
}
