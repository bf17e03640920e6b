package weft.runtime.host;

import weft.jit.code.Import;
import weft.runtime.sim.Simulator;
import weft.runtime.sim.Threading;

final class SimulatedProcessor implements Processor {
    private final Region region;
    private final Simulator simulator;

    SimulatedProcessor(long codeBytes, long dataBytes, Threading threading) {
        region = new Region(codeBytes, dataBytes, Region.Code.ONLY_READ);
        simulator = new Simulator(region.codeStart(), codeBytes, threading);
    }

    @Override
    public Region region() {
        return region;
    }

    @Override
    public long bind(Import wanted, long address) {
        return simulator.bindImport(wanted, address);
    }

    @Override
    public void codeChanged(long address, long bytes) {
        simulator.invalidate(address, bytes);
    }

    @Override
    public void synchroniseCores() {
        // A simulated core fetches nothing ahead.
    }

    @Override
    public void claimFaults(long entry) {
        simulator.onFault(entry);
    }

    @Override
    public long call(long address, long... arguments) {
        return simulator.call(address, arguments);
    }

    @Override
    public void close() {
        simulator.close();
        region.close();
    }
}
