package weft.repl.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import weft.jit.check.api.HeldClosures;
import weft.jit.check.api.NameChange;
import weft.repl.session.Journal.Entry;

/** A session's inputs, in order. All but the newest are compressed, since they are seldom read. */
final class CompressedLog implements Iterable<Entry> {
    private static final int BLOCK_ENTRIES = 1024;

    private final List<byte[]> blocks = new ArrayList<>();
    private final List<Entry> newest = new ArrayList<>();

    void add(Entry entry) {
        newest.add(entry);
        if (newest.size() == BLOCK_ENTRIES) {
            blocks.add(pack(newest));
            newest.clear();
        }
    }

    long packedBytes() {
        return blocks.stream().mapToLong(block -> block.length).sum();
    }

    @Override
    public Iterator<Entry> iterator() {
        List<Entry> all = new ArrayList<>();
        for (byte[] block : blocks) {
            unpack(block, all);
        }
        all.addAll(newest);
        return all.iterator();
    }

    private static byte[] pack(List<Entry> entries) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(block))) {
            // The names go first and together. Each is different, so between the texts they would spoil the
            // compression.
            for (Entry entry : entries) {
                writeText(out, entry.name());
            }
            for (Entry entry : entries) {
                out.writeBoolean(entry.finished());
                out.writeBoolean(entry.loaded());
                writeText(out, entry.text());
                writeTexts(out, entry.heldClosures().sources());
                writeTexts(out, entry.heldClosures().stuck());
                writeTexts(out, entry.heldClosures().functions());
                out.writeInt(entry.nameChanges().size());
                for (Map.Entry<String, NameChange> change : entry.nameChanges().entrySet()) {
                    writeText(out, change.getKey());
                    writeText(out, change.getValue().name());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return block.toByteArray();
    }

    private static void unpack(byte[] block, List<Entry> into) {
        try (DataInputStream in = new DataInputStream(new InflaterInputStream(new ByteArrayInputStream(block)))) {
            List<String> names = new ArrayList<>();
            while (names.size() < BLOCK_ENTRIES) {
                names.add(readText(in));
            }
            for (int i = 0; i < BLOCK_ENTRIES; i++) {
                boolean finished = in.readBoolean();
                boolean loaded = in.readBoolean();
                String text = readText(in);
                HeldClosures heldClosures = new HeldClosures(readTexts(in), readTexts(in), readTexts(in));
                Map<String, NameChange> nameChanges = new LinkedHashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    nameChanges.put(readText(in), NameChange.valueOf(readText(in)));
                }
                into.add(new Entry(names.get(i), text, nameChanges, heldClosures, finished, loaded));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeTexts(DataOutputStream out, Set<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            writeText(out, text);
        }
    }

    private static Set<String> readTexts(DataInputStream in) throws IOException {
        Set<String> texts = new HashSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(readText(in));
        }
        return texts;
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), UTF_8);
    }
}
