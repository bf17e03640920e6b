package weft.repl.session;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import weft.jit.Compilation;
import weft.jit.code.ObjectCode;
import weft.jit.code.Redirect;
import weft.runtime.MachineListener;
import weft.runtime.Panic;

/**
 * Applies the redirects of the running input as it reports its {@linkplain Compilation#stages stages}, so that earlier
 * functions never see a variable before it has its value. All else that the machine says is passed on.
 */
final class StagedRedirects implements MachineListener {
    private final MachineListener listener;
    private final Consumer<ObjectCode> load;
    private List<List<Redirect>> stages = List.of();
    private int reached;

    StagedRedirects(MachineListener listener, Consumer<ObjectCode> load) {
        this.listener = listener;
        this.load = load;
    }

    synchronized void begin(Compilation input) {
        stages = input.stages();
        reached = 0;
    }

    /** Answers how many stages the input reached. One that was abandoned, and may be running still, gets no further. */
    synchronized int end() {
        stages = List.of();
        return reached;
    }

    @Override
    public synchronized void declared(int count) {
        for (; reached < Math.min(count, stages.size()); reached++) {
            if (!stages.get(reached).isEmpty()) {
                load.accept(new ObjectCode(List.of(), List.of(), List.of(), stages.get(reached)));
            }
        }
    }

    /** Adds the redirects that a failed input never reached to the code that undoes it. That code's own take precedence. */
    static ObjectCode withUnreached(ObjectCode code, List<List<Redirect>> unreached) {
        Map<String, Redirect> all = new LinkedHashMap<>();
        unreached.forEach(stage -> stage.forEach(redirect -> all.put(redirect.from(), redirect)));
        code.redirects().forEach(redirect -> all.put(redirect.from(), redirect));
        return new ObjectCode(code.functions(), code.data(), code.imports(), new ArrayList<>(all.values()));
    }

    @Override
    public void output(int stream, byte[] bytes) {
        listener.output(stream, bytes);
    }

    @Override
    public void value(String name, String type, String text) {
        listener.value(name, type, text);
    }

    @Override
    public void taskPanicked(Panic panic) {
        listener.taskPanicked(panic);
    }
}
