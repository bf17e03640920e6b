package weft.repl.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weft.jit.source.Spelling;
import weft.repl.session.Failure;

/** The colon commands, in the order that {@code :help} lists them. */
public enum Command {
    ASM("[NAME | CODE]", "machine code of the last input, a function, a method, or CODE (not run)"),
    IR("NAME [PASS]", "the optimised IR of a function, or its IR after one pass"),
    TYPE("EXPR", "the type of an expression (not run)"),
    VARS("", "the variables and their types"),
    LIST("[NAME]", "the source of the functions and types defined so far"),
    TIME("CODE", "run CODE once; show its time, heap growth and tasks"),
    BENCH("CODE", "run CODE many times; show the median and the spread"),
    TASKS("[ID]", "the tasks and what they wait for, or one task's backtrace"),
    KILL("ID | NAME | all", "cancel a task, those that run a function, or all of them"),
    WORKERS("[N]", "show or resize the pool"),
    RACE("CODE", "run CODE apart from the session, and report its data races"),
    EXPLORE("CODE", "run CODE under a thousand schedules, until one fails"),
    TRACE("CODE", "run CODE apart from the session, and draw a timeline of its tasks"),
    LOAD("FILE", "run a file, and keep its definitions and tasks"),
    SAVE("FILE", "write a script that rebuilds the session"),
    EDIT("[NAME]", "edit a definition, or the last input, in $VISUAL or $EDITOR"),
    RESET("", "forget everything and stop every task"),
    HELP("[NAME]", "this list, or help on a command, a statement or a library name"),
    QUIT("", "leave, whatever is still running (also Ctrl-D)");

    private final String operands;
    private final String summary;

    Command(String operands, String summary) {
        this.operands = operands;
        this.summary = summary;
    }

    /** The command that a word names, whole or by a prefix that fits no other; else a {@link Failure}. */
    static Command named(String word) {
        List<Command> matches = new ArrayList<>();
        List<String> spellings = new ArrayList<>();
        for (Command command : values()) {
            spellings.add(command.spelling());
            if (command.spelling().startsWith(word)) {
                matches.add(command);
            }
        }
        if (matches.size() == 1) {
            return matches.getFirst();
        }
        if (word.equals(":exit")) {
            return QUIT;
        }
        String nearest = matches.isEmpty()
                ? Spelling.nearest(word, spellings)
                : String.join(" or ", matches.stream().map(Command::spelling).toList());
        throw Failure.refused("unknown command " + word
                + (nearest == null || word.length() == 1 ? "; :help lists them" : "; did you mean " + nearest + "?"));
    }

    public String spelling() {
        return ":" + name().toLowerCase(Locale.ROOT);
    }

    public String summary() {
        return summary;
    }

    String usage() {
        return (spelling() + " " + operands).strip();
    }

    boolean accepts(String operand) {
        return operand.isEmpty() ? operands.isEmpty() || operands.startsWith("[") : !operands.isEmpty();
    }
}
