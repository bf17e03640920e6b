package weft.jit.pipeline;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.jit.opt.analysis.Summary;

/** The symbols that are loaded already, with what later compilations need to know about each. */
public final class Catalog {
    /** A datum or an import has no summary and needs no stack. */
    record Entry(Summary summary, int stackNeed) {
        static final Entry DATA = new Entry(Summary.UNKNOWN, 0);
    }

    private final @Nullable CatalogImage image;
    private final Map<String, Entry> entries = new HashMap<>();

    public Catalog() {
        image = null;
    }

    private Catalog(CatalogImage image) {
        this.image = image;
    }

    /** A catalog over what {@link #toBytes} wrote. Nothing is decoded until it is asked for. */
    public static Catalog read(ByteBuffer bytes) {
        return new Catalog(new CatalogImage(bytes));
    }

    public boolean holds(String symbol) {
        return entries.containsKey(symbol) || (image != null && image.holds(symbol));
    }

    /** Records that a build's code has been loaded. */
    public void commit(Build build) {
        entries.putAll(build.entries());
    }

    /** Undoes a commit on which no later build relies. */
    public void forget(Build build) {
        entries.keySet().removeAll(build.entries().keySet());
    }

    /** Serialises it. The same contents always give the same bytes. */
    public byte[] toBytes() {
        Map<String, Entry> all = new TreeMap<>(entries);
        for (String symbol : image == null ? List.<String>of() : image.symbols()) {
            all.put(symbol, Objects.requireNonNull(find(symbol)));
        }
        return CatalogImage.write(all);
    }

    @Nullable
    Entry find(String symbol) {
        Entry entry = entries.get(symbol);
        if (entry == null && image != null) {
            entry = image.find(symbol);
            if (entry != null) {
                entries.put(symbol, entry);
            }
        }
        return entry;
    }
}
