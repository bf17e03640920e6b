package weft.jit.arm64.isa;

import static weft.jit.arm64.isa.Syntax.d;
import static weft.jit.arm64.isa.Syntax.line;
import static weft.jit.arm64.isa.Syntax.name;
import static weft.jit.arm64.isa.Syntax.register;

/** The text of {@link Simd} instructions. */
final class SimdSyntax {
    private SimdSyntax() {}

    static String text(Simd insn) {
        return switch (insn) {
            case Simd.Integers(var op, var size, var rd, var rn, var rm) -> three(op, size, rd, rn, rm);
            case Simd.Logical(var op, var rd, var rn, var rm) -> three(op, Size.BYTE, rd, rn, rm);
            case Simd.Reals(var op, var rd, var rn, var rm) -> three(op, Size.DOUBLE, rd, rn, rm);
            case Simd.Spread(var lane, var rd, var rn) ->
                line("dup", lanes(rd, lane.size()), register(lane.size().width(), rn));
            case Simd.SpreadReal(var rd, var rn) -> line("dup", lanes(rd, Size.DOUBLE), name(rn) + ".d[0]");
            case Simd.SumLanes(var rd, var rn) -> line("addp", d(rd), lanes(rn, Size.DOUBLE));
        };
    }

    private static String three(Enum<?> op, Size size, V rd, V rn, V rm) {
        return line(name(op), lanes(rd, size), lanes(rn, size), lanes(rm, size));
    }

    private static String lanes(V register, Size size) {
        return name(register) + "." + 16 / size.bytes() + "bhsd".charAt(size.bits());
    }
}
