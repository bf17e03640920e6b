package weft.jit.check.scope;

/** Whether a whole script or one input of a session is being checked. */
public final class Mode {
    private boolean session;

    /** Whether later inputs may follow what is being checked. */
    public boolean isSession() {
        return session;
    }

    public void setSession(boolean session) {
        this.session = session;
    }

    /** Whether every call of a function goes through an entry point that can be redirected. */
    public boolean canRedirect(Symbol.Function function) {
        return session
                && !function.scope().namespace.library
                && function.self() == null
                && function.decl().body() != null;
    }
}
