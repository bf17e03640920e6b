/**
 * The arm64 instruction set. In: typed {@link weft.jit.arm64.isa.Insn} records, or machine words. Out: words
 * ({@code encode}), records ({@link weft.jit.arm64.isa.Decoder}) and text ({@link weft.jit.arm64.isa.Disassembler}).
 *
 * <p>An instruction that exists encodes. Its one description is the bit pattern beside its record.
 */
@NullMarked
package weft.jit.arm64.isa;

import org.jspecify.annotations.NullMarked;
