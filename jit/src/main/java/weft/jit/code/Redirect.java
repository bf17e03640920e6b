package weft.jit.code;

/** A redefinition: the first word of the patchable function {@code from} becomes a branch to {@code to}. */
public record Redirect(String from, String to) {}
