package weft.jit.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Function;
import weft.jit.opt.Passes;

/** Compiles from SSA to object code, against a catalog that it only reads. */
public final class Pipeline {
    /**
     * @param optimise false to run only the passes that the back end depends on
     * @param verify whether to run the verifier after every pass that changes a function
     */
    public record Options(boolean optimise, boolean verify) {}

    private final Catalog catalog;
    private final Options options;
    private @Nullable Background background;

    public Pipeline(Catalog catalog, Options options) {
        this.catalog = catalog;
        this.options = options;
    }

    /** From now on the back end runs in the background for a large program, which changes nothing in its code. */
    public void emitOn(Background background) {
        this.background = background;
    }

    /** The steps that a function goes through, in order, from what lowering made to machine code. */
    public static List<String> passNames() {
        return Driver.stepNames();
    }

    /** Compiles whatever the roots reach and the catalog lacks. */
    public Build compile(List<String> roots, Definitions definitions) {
        return compile(roots, definitions, null);
    }

    public Build compile(List<String> roots, Definitions definitions, @Nullable PassListener listener) {
        Driver driver = new Driver(options, listener, background);
        return new Emission(new CompilationUnit(catalog, definitions, driver, null), driver).build(roots);
    }

    /**
     * The text of a function after a pass, or as the back end gets it if none is named. Its definition is asked
     * for even if the catalog holds it.
     */
    public String dump(String symbol, Definitions definitions, @Nullable String pass) {
        String wanted = pass == null ? Passes.LATE.getLast().name() : pass;
        if (!passNames().contains(wanted)) {
            throw new IllegalArgumentException("there is no pass named " + wanted);
        }
        Dump dump = new Dump(symbol, wanted);
        Driver driver = new Driver(options, dump, null);
        CompilationUnit unit = new CompilationUnit(catalog, definitions, driver, symbol);
        Function function = unit.finished(symbol);
        if (wanted.equals(Driver.EMIT)) {
            driver.emit(function, _ -> 0);
        }
        return dump.text();
    }
}
