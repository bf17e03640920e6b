package weft.runtime.link;

import weft.jit.code.CompiledFunction;

/** A function and where its first word is. */
public record LoadedFunction(CompiledFunction code, long address) {
    public boolean contains(long instruction) {
        return instruction >= address && instruction < address + code.size();
    }
}
