package weft.jit.image;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.jit.code.ObjectCode;
import weft.jit.pipeline.Catalog;
import weft.jit.source.Source;

/** A compiled library: the code to load, and what later compilations need, which is its catalog and its sources. */
public final class Image {
    private final ByteBuffer catalog;
    private final Map<String, ByteBuffer> sources = new HashMap<>();
    private final ArchiveReader.Cursor code;

    /** @param bytes what {@link #write} answered, in this same build; never modified */
    public Image(byte[] bytes) {
        ArchiveReader.Cursor in = new ArchiveReader(bytes).start();
        catalog = in.slice();
        for (int count = in.word(); count > 0; count--) {
            sources.put(in.string(), in.slice());
        }
        code = in;
    }

    /** Serialises a library. The same library always gives the same bytes. */
    public static byte[] write(ObjectCode code, Catalog catalog, List<Source> sources) {
        ArchiveWriter out = new ArchiveWriter().bytes(catalog.toBytes());
        out.word(sources.size());
        for (Source source : sources) {
            out.string(source.name()).bytes(source.text().getBytes(StandardCharsets.UTF_8));
        }
        ObjectCodec.write(out, code);
        return out.finish();
    }

    /** A catalog of its own for each caller, to which that caller's compilations add. */
    public Catalog catalog() {
        return Catalog.read(catalog);
    }

    public Optional<Source> source(String name) {
        ByteBuffer text = sources.get(name);
        return text == null
                ? Optional.empty()
                : Optional.of(new Source(
                        name,
                        new String(
                                text.array(),
                                text.arrayOffset() + text.position(),
                                text.remaining(),
                                StandardCharsets.UTF_8),
                        true));
    }

    /** Decodes afresh each time. */
    public ObjectCode code() {
        return ObjectCodec.read(code.copy());
    }
}
