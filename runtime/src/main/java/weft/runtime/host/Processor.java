package weft.runtime.host;

import weft.jit.code.Import;
import weft.runtime.sim.Threading;

/** What runs the arm64 code in one {@link Region}: this machine's cores, or the simulator. Any thread may call it. */
public sealed interface Processor extends AutoCloseable permits NativeProcessor, SimulatedProcessor {
    /** Whether this machine's own processor is arm64. */
    static boolean isArm64() {
        return "aarch64".equals(System.getProperty("os.arch"));
    }

    /** Whether it can also run the compiler's output. */
    static boolean runsNatively() {
        return isArm64() && NativeProcessor.hasAtomics();
    }

    /**
     * @param profiled whether {@code perf} is to look the code up in its map, which it does only for code with no file
     * @throws HostError if this system cannot do it
     */
    static Processor open(boolean simulate, long codeBytes, long dataBytes, boolean profiled) {
        if (!"Linux".equals(System.getProperty("os.name"))) {
            throw new HostError("Weft runs on Linux only");
        }
        return simulate
                ? simulated(new Threading.Real(), codeBytes, dataBytes)
                : new NativeProcessor(codeBytes, dataBytes, profiled);
    }

    static Processor simulated(Threading threading, long codeBytes, long dataBytes) {
        return new SimulatedProcessor(codeBytes, dataBytes, threading);
    }

    Region region();

    /** Answers what compiled code must jump to in order to call the C function at {@code address}. */
    long bind(Import wanted, long address);

    /** Makes written code the code that is fetched from now on. */
    void codeChanged(long address, long bytes);

    /** Makes threads that are running right now drop the instructions that they have fetched. */
    void synchroniseCores();

    /**
     * From now on a fault in a thread that the runtime has set up is the runtime's to handle.
     *
     * @param entry where the simulator continues; natively, the handler on the thread's signal stack decides
     */
    void claimFaults(long entry);

    /** Runs a function of up to eight words on the calling thread, and answers x0. */
    long call(long address, long... arguments);

    /** No thread may be in the region's code. */
    @Override
    void close();
}
