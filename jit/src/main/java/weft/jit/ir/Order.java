package weft.jit.ir;

import weft.jit.abi.LibraryName;

/** The memory ordering of an atomic operation or a fence. The runtime has a constant of the same name for each. */
public enum Order implements LibraryName.OfConstant {
    RELAXED,
    ACQUIRE,
    RELEASE,
    ACQ_REL;

    @Override
    public String symbol() {
        return "rt." + name();
    }
}
