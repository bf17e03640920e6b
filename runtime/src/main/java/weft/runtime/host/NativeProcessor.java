package weft.runtime.host;

import weft.jit.code.Import;

final class NativeProcessor implements Processor {
    private static final int AT_HWCAP = 16;
    private static final long HWCAP_ATOMICS = 1 << 8;

    private static final int SYS_MEMBARRIER = 283;
    private static final int SYNC_CORE = 1 << 5;
    private static final int REGISTER_SYNC_CORE = 1 << 6;

    private final Region region;

    NativeProcessor(long codeBytes, long dataBytes, boolean profiled) {
        region = new Region(codeBytes, dataBytes, profiled ? Region.Code.ANONYMOUS : Region.Code.IN_FILE);
    }

    /** Only for arm64: whether it has the LSE atomics of Armv8.1. */
    static boolean hasAtomics() {
        return (NativeCall.libc("getauxval", AT_HWCAP) & HWCAP_ATOMICS) != 0;
    }

    @Override
    public Region region() {
        return region;
    }

    @Override
    public long bind(Import wanted, long address) {
        return address;
    }

    @Override
    public void codeChanged(long address, long bytes) {
        ProcessStubs.get().synchroniseCaches(address, bytes);
    }

    /**
     * Registering waits for the kernel, so it is put off until the first use. On a kernel without this call, a core
     * synchronises at its next interrupt.
     */
    @Override
    public void synchroniseCores() {
        if (NativeCall.libc("syscall", SYS_MEMBARRIER, SYNC_CORE) != 0) {
            NativeCall.libc("syscall", SYS_MEMBARRIER, REGISTER_SYNC_CORE);
            NativeCall.libc("syscall", SYS_MEMBARRIER, SYNC_CORE);
        }
    }

    @Override
    public void claimFaults(long entry) {
        ProcessStubs.get().interceptFaults();
    }

    @Override
    public long call(long address, long... arguments) {
        return NativeCall.at(address, arguments);
    }

    @Override
    public void close() {
        region.close();
    }
}
