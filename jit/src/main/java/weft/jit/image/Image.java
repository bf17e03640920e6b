package weft.jit.image;

import weft.jit.code.ObjectCode;
import weft.jit.pipeline.Catalog;

/** A compiled library: the code to load, and what later compilations need to know of it. */
public final class Image {
    private final Archive archive;

    /** @param bytes what {@link #write} answered, in this same build; never modified */
    public Image(byte[] bytes) {
        archive = new Archive(bytes);
    }

    /** The same bytes for the same library. */
    public static byte[] write(ObjectCode code, Catalog catalog) {
        Packer out = new Packer().bytes(catalog.toBytes());
        ObjectCodec.write(out, code);
        return out.finish();
    }

    /** A catalog of its own for each caller, to which that caller's compilations add. */
    public Catalog catalog() {
        return Catalog.read(archive.start().slice());
    }

    /** Decodes afresh each time. */
    public ObjectCode code() {
        Archive.Cursor in = archive.start();
        in.slice();
        return ObjectCodec.read(in);
    }
}
