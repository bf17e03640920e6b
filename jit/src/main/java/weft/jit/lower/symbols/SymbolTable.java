package weft.jit.lower.symbols;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** What each symbol that has been mentioned stands for, so that it can be defined if the pipeline asks. */
public final class SymbolTable {
    private final Map<String, Entity> committed = new HashMap<>();
    private final Map<String, Entity> recent = new HashMap<>();

    /** For each commit, the symbols that it was the first to mention. */
    private final List<List<String>> added = new ArrayList<>();

    private final UnaryOperator<Routine> entries;

    public SymbolTable(UnaryOperator<Routine> entries) {
        this.entries = entries;
    }

    /** Answers the symbol by which code names the entity. For a routine, that is its entry's. */
    public String mention(Entity entity) {
        return mentionItself(
                entity instanceof Entity.Code(Routine routine) ? new Entity.Code(entries.apply(routine)) : entity);
    }

    public String mentionItself(Entity entity) {
        String symbol = entity.symbol();
        recent.put(symbol, entity);
        return symbol;
    }

    public String code(Routine routine) {
        return mention(new Entity.Code(routine));
    }

    public String type(Type type) {
        return mention(new Entity.TypeDescriptor(type));
    }

    public String text(String value) {
        return mention(new Entity.Text(value));
    }

    public @Nullable Entity find(String symbol) {
        Entity entity = recent.get(symbol);
        return entity != null ? entity : committed.get(symbol);
    }

    public void commit() {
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
    public List<Entity> forgetLastCommit() {
        List<Entity> forgotten = new ArrayList<>();
        for (String symbol : added.removeLast()) {
            forgotten.add(committed.remove(symbol));
        }
        return forgotten;
    }

    public void rollBack() {
        recent.clear();
    }
}
