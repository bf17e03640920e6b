package weft.tests.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.ObjectCode;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.repl.session.SourceFiles;
import weft.stdlib.StandardLibrary;
import weft.tests.Project;

/** The code of every test program and benchmark, as {@code --dump-asm} compiles it. A program in error has none. */
final class CompiledPrograms {
    private static final long STACK_BYTES = 256L << 20;
    private static final Map<Path, ObjectCode> ALL = new TreeMap<>();

    private CompiledPrograms() {}

    /** Prints {@link #fingerprints}, for another JVM to compare with its own. */
    public static void main(String[] arguments) {
        fingerprints().forEach(System.out::println);
    }

    static synchronized Map<Path, ObjectCode> all() {
        if (ALL.isEmpty()) {
            Stream.of("tests/programs", "tests/bench/lx", "scripts")
                    .flatMap(folder -> Project.files(folder).stream())
                    .filter(file -> file.toString().endsWith(".lx"))
                    .forEach(file -> ALL.put(Project.ROOT.relativize(file), compile(file)));
        }
        return Collections.unmodifiableMap(ALL);
    }

    static ObjectCode compile(Path file) {
        return CompletableFuture.supplyAsync(
                        () -> compileHere(file), work -> new Thread(null, work, "compiler", STACK_BYTES).start())
                .join();
    }

    private static ObjectCode compileHere(Path file) {
        try {
            Source source =
                    new Source(file.getFileName().toString(), new String(Files.readAllBytes(file), UTF_8), false);
            return StandardLibrary.compiler(new SourceFiles(file.getParent()))
                    .compileListing(source)
                    .code();
        } catch (CompileError expectedOfSomePrograms) {
            return ObjectCode.EMPTY;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A line for each program, with a hash of its bytes and side tables. */
    static List<String> fingerprints() {
        return all().entrySet().stream()
                .map(program ->
                        program.getKey() + " " + describe(program.getValue()).hashCode())
                .toList();
    }

    private static String describe(ObjectCode code) {
        StringBuilder text = new StringBuilder(code.imports().toString());
        for (CompiledFunction function : code.functions()) {
            text.append(function.symbol())
                    .append(Arrays.toString(function.words()))
                    .append(function.relocations());
            text.append(function.frame())
                    .append(function.sites())
                    .append(function.lines())
                    .append(function.coldRanges());
        }
        for (Datum datum : code.data()) {
            text.append(datum.symbol()).append(Arrays.toString(datum.bytes())).append(datum.relocations());
        }
        return text.toString();
    }
}
