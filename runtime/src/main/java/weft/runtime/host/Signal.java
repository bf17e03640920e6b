package weft.runtime.host;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** The signals that ask a process to stop. A handler belongs to the process, so the newest replaces all others. */
public enum Signal {
    HUP(1),
    INT(2),
    TERM(15);

    private static final int SIGNALLED = 128;
    private static final int SIGQUIT = 3;
    private static final long SIG_DFL = 0;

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

    /** Makes SIGQUIT do nothing. It gets a harmless handler, since children would inherit {@code SIG_IGN}. */
    public static void surviveQuit() {
        NativeCall.libc("signal", SIGQUIT, NativeCall.find("getpid"));
    }
}
