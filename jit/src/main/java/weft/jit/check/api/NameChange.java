package weft.jit.check.api;

/** What an input of a session did to a name that it declared, or whose definition used one that it changed. */
public enum NameChange {
    /** The name has a new meaning. Code that was not recompiled keeps the old one. */
    REBOUND,

    /** The variable was assigned, or the function replaced, for all that use it. */
    IN_PLACE,

    /** The function cannot be used until another is defined. */
    WAITING,

    /** What it names could not follow a change, and keeps the definitions that it had. */
    KEPT
}
