package weft.jit.pipeline;

import java.util.Map;
import weft.jit.code.ObjectCode;

/** The result of one compilation. Later ones can rely on it once it has been {@linkplain Catalog#commit committed}. */
public final class Build {
    private final ObjectCode code;
    private final Map<String, Catalog.Entry> entries;

    Build(ObjectCode code, Map<String, Catalog.Entry> entries) {
        this.code = code;
        this.entries = entries;
    }

    public ObjectCode code() {
        return code;
    }

    Map<String, Catalog.Entry> entries() {
        return entries;
    }
}
