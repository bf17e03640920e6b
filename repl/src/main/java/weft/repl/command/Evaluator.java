package weft.repl.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.jit.check.api.Echo;
import weft.repl.debugging.DebugOptions;
import weft.repl.debugging.DebugRun;
import weft.repl.input.Inputs;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.Session;

/** Carries out one input, code or command, and tells the console how it went. */
public final class Evaluator {
    private static final int SCHEDULES = 1000;

    private final Session session;
    private final Console console;
    private String lastCode = "";

    public Evaluator(Session session, Console console) {
        this.session = session;
        this.console = console;
    }

    public Result evaluate(String input, Echo echo) {
        Result result;
        try {
            result = Inputs.isCommand(input) ? command(input.strip(), echo) : code(input, echo);
        } catch (Failure e) {
            result = e.result();
        } catch (RuntimeException | Error e) {
            result = Failure.internal("shell", e).result();
        }
        console.report(result);
        return result;
    }

    /** Opens a text in the user's editor and answers the result; a {@link Failure} if it fails. */
    public String edit(String text) {
        return new FileCommands(session, console).edit(text);
    }

    /** Shows what {@code :tasks} does. Any thread may ask, even while an input runs. */
    public void showTasks() {
        if (session.taskCount() == 0) {
            show(TaskCommands.NO_TASKS);
        } else {
            evaluate(Command.TASKS.spelling(), Echo.NONE);
        }
    }

    private Result code(String input, Echo echo) {
        lastCode = input + "\n";
        return session.evaluate(input, echo);
    }

    private Result command(String input, Echo echo) {
        String[] parts = input.split("\\s+", 2);
        Command command = Command.named(parts[0]);
        String operand = parts.length > 1 ? parts[1] : "";
        if (!command.accepts(operand)) {
            throw Failure.refused("usage: " + command.usage());
        }
        Definitions definitions = new Definitions(session, console.palette());
        return switch (command) {
            case ASM -> show(definitions.assembly(operand));
            case IR -> show(definitions.ir(operand));
            case TYPE -> show(definitions.type(operand));
            case VARS -> show(definitions.variables());
            case LIST -> show(definitions.source(operand));
            case TIME -> new Timing(session, console).once(operand, echo);
            case BENCH -> new Timing(session, console).repeatedly(operand);
            case TASKS -> show(new TaskCommands(session.machine()).tasks(operand));
            case KILL -> {
                console.notice(new TaskCommands(session.machine()).kill(operand));
                yield Result.ok();
            }
            case WORKERS -> show(new TaskCommands(session.machine()).workers(operand));
            case RACE -> debug(operand, true, 0, false);
            case EXPLORE -> debug(operand, false, SCHEDULES, false);
            case TRACE -> debug(operand, false, 0, true);
            case LOAD -> session.load(path(operand));
            case SAVE -> new FileCommands(session, console).save(path(operand));
            case EDIT -> {
                String text = operand.isEmpty() ? lastCode : definitions.source(operand);
                String edited = edit(text);
                yield edited.equals(text) ? Result.ok() : code(edited, echo);
            }
            case RESET -> {
                session.reset();
                yield Result.ok();
            }
            case HELP -> show(new Help(session, console.palette()).on(operand));
            case QUIT -> new Result.Exited(0);
        };
    }

    /** {@code --seed N} before the code runs that one schedule. The code's {@code exit} ends only its own run. */
    private Result debug(String operand, boolean races, long schedules, boolean timeline) {
        Matcher seeded = Pattern.compile("--seed\\s+(\\d{1,18})\\s+").matcher(operand);
        Long seed = seeded.lookingAt() ? Long.valueOf(seeded.group(1)) : null;
        String code = seed == null ? operand : operand.substring(seeded.end());
        DebugOptions debug = new DebugOptions(races, seed, seed == null ? schedules : 0, null, timeline);
        String text = session.declarationsAnd(code) + (code.endsWith(";") ? "" : "\n;");
        Result result = new DebugRun(session.debugRunner(), console).run("<session>", text, true, debug);
        return result instanceof Result.Exited(int status) ? new Result.Finished(status) : result;
    }

    private Result show(String text) {
        console.show(text);
        return Result.ok();
    }

    /** A path as it is typed: perhaps in quotes, perhaps from the home folder. */
    public static String path(String typed) {
        boolean quoted = typed.length() > 1 && typed.startsWith("\"") && typed.endsWith("\"");
        String path = quoted ? typed.substring(1, typed.length() - 1) : typed;
        String home = System.getenv("HOME");
        return home != null && path.startsWith("~/") ? home + path.substring(1) : path;
    }
}
