package weft.jit.lower;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** What each symbol that has been mentioned stands for, so that it can be defined if the pipeline asks. */
final class Registry {
    private final Map<String, Entity> committed = new HashMap<>();
    private final Map<String, Entity> recent = new HashMap<>();

    /** Answers the entity's symbol. */
    String mention(Entity entity) {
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
        committed.putAll(recent);
        recent.clear();
    }

    void rollBack() {
        recent.clear();
    }
}
