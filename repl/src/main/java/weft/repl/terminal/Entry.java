package weft.repl.terminal;

/**
 * What the user has typed at one prompt.
 *
 * @param forEditor whether it was ended by Ctrl-X Ctrl-E and not by Enter
 */
record Entry(String text, boolean forEditor) {}
