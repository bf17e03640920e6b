package weft.jit.pipeline;

/** Where the pipeline gets what a symbol stands for. */
@FunctionalInterface
public interface Definitions {
    /** Asked at most once per symbol in a compilation. The pipeline owns the answer, and changes its function. */
    Definition define(String symbol);
}
