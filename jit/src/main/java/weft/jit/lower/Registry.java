package weft.jit.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** What each symbol that has been mentioned stands for, so that it can be defined if the pipeline asks. */
final class Registry {
    private final Map<String, Entity> committed = new HashMap<>();
    private final Map<String, Entity> recent = new HashMap<>();

    /** For each commit, the symbols that it was the first to mention. */
    private final List<List<String>> added = new ArrayList<>();

    private final UnaryOperator<Routine> entries;

    Registry(UnaryOperator<Routine> entries) {
        this.entries = entries;
    }

    /** Answers the symbol by which code names the entity. For a routine, that is its entry's. */
    String mention(Entity entity) {
        return mentionItself(
                entity instanceof Entity.Code(Routine routine) ? new Entity.Code(entries.apply(routine)) : entity);
    }

    String mentionItself(Entity entity) {
        String symbol = entity.symbol();
        recent.put(symbol, entity);
        return symbol;
    }

    String code(Routine routine) {
        return mention(new Entity.Code(routine));
    }

    String type(Type type) {
        return mention(new Entity.TypeDescriptor(type));
    }

    String text(String value) {
        return mention(new Entity.Text(value));
    }

    @Nullable
    Entity find(String symbol) {
        Entity entity = recent.get(symbol);
        return entity != null ? entity : committed.get(symbol);
    }

    void commit() {
        List<String> fresh = new ArrayList<>();
        added.add(fresh);
        for (Map.Entry<String, Entity> entry : recent.entrySet()) {
            if (committed.put(entry.getKey(), entry.getValue()) == null) {
                fresh.add(entry.getKey());
            }
        }
        recent.clear();
    }

    /** Forgets what the last commit was the first to mention, and answers it, in no particular order. */
    List<Entity> forgetLastCommit() {
        List<Entity> forgotten = new ArrayList<>();
        for (String symbol : added.removeLast()) {
            forgotten.add(committed.remove(symbol));
        }
        return forgotten;
    }

    void rollBack() {
        recent.clear();
    }
}
