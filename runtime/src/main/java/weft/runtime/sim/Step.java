package weft.runtime.sim;

/** One instruction with its operands worked out. When it runs, the core's pc already names the next instruction. */
@FunctionalInterface
interface Step {
    /** @throws Fault before any register has changed */
    void run(Core core);
}
