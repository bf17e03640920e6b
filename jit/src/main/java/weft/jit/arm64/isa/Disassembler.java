package weft.jit.arm64.isa;

import static weft.jit.arm64.isa.Syntax.d;
import static weft.jit.arm64.isa.Syntax.hex;
import static weft.jit.arm64.isa.Syntax.line;
import static weft.jit.arm64.isa.Syntax.name;
import static weft.jit.arm64.isa.Syntax.number;
import static weft.jit.arm64.isa.Syntax.register;
import static weft.jit.arm64.isa.Syntax.x;

import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;

/** Prints instructions in the standard assembler's syntax, with its usual aliases. */
public final class Disassembler {
    /** Prints each target as its distance, which an assembler accepts. */
    public static final Targets RELATIVE = distance -> "#" + distance;

    private Disassembler() {}

    /** Names the places to which an instruction refers. */
    public interface Targets {
        /** The place {@code distance} bytes from the instruction. */
        String name(long distance);

        /** For adrp: the page {@code distance} bytes from the instruction's own. */
        default String page(long distance) {
            return "#" + distance;
        }
    }

    /** A word that is no known instruction is shown as {@code .inst}. */
    public static String text(int word, Targets targets) {
        Optional<Insn> insn = Decoder.decode(word);
        return insn.isPresent()
                ? text(insn.get(), targets)
                : ".inst 0x" + HexFormat.of().toHexDigits(word);
    }

    public static String text(int word) {
        return text(word, RELATIVE);
    }

    public static String text(Insn insn, Targets targets) {
        return switch (insn) {
            case Alu alu -> AluSyntax.text(alu, targets);
            case Memory memory -> MemorySyntax.text(memory, targets);
            case Atomic atomic -> MemorySyntax.text(atomic);
            case Branch branch -> branch(branch, targets);
            case Floating floating -> floating(floating);
            case Simd simd -> SimdSyntax.text(simd);
            case Control control -> control(control);
        };
    }

    /** As {@link #branchDistance}, and for an adr too, whose address is branched to later. */
    public static OptionalLong labelDistance(int word) {
        return Decoder.decode(word).orElse(null) instanceof Alu.Address(var op, var _, var offset)
                        && op == Alu.AddressOp.ADR
                ? OptionalLong.of(offset.units())
                : branchDistance(word);
    }

    /** How many bytes away a direct branch or call leads; empty for every other word. */
    public static OptionalLong branchDistance(int word) {
        return switch (Decoder.decode(word).orElse(null)) {
            case Branch.Jump jump -> OptionalLong.of(jump.offset().bytes());
            case Branch.Conditional conditional ->
                OptionalLong.of(conditional.offset().bytes());
            case Branch.Compare compare -> OptionalLong.of(compare.offset().bytes());
            case Branch.TestBit test -> OptionalLong.of(test.offset().bytes());
            case null, default -> OptionalLong.empty();
        };
    }

    private static String branch(Branch insn, Targets targets) {
        return switch (insn) {
            case Branch.Jump(var op, var offset) -> line(name(op), targets.name(offset.bytes()));
            case Branch.Conditional(var condition, var offset) ->
                line("b." + name(condition), targets.name(offset.bytes()));
            case Branch.Compare(var when, var width, var rt, var offset) ->
                line(when == Branch.When.ZERO ? "cbz" : "cbnz", register(width, rt), targets.name(offset.bytes()));
            case Branch.TestBit(var when, var rt, var bit, var offset) ->
                line(
                        when == Branch.When.ZERO ? "tbz" : "tbnz",
                        register(bit.bits() < 32 ? Width.W32 : Width.W64, rt),
                        number(bit),
                        targets.name(offset.bytes()));
            case Branch.Register(var op, var rn) ->
                line(name(op), op == Branch.RegisterOp.RET && rn == X.X30 ? "" : x(rn));
        };
    }

    private static String floating(Floating insn) {
        return switch (insn) {
            case Floating.Unary(var op, var rd, var rn) -> line(name(op), d(rd), d(rn));
            case Floating.Binary(var op, var rd, var rn, var rm) -> line(name(op), d(rd), d(rn), d(rm));
            case Floating.Fused(var op, var rd, var rn, var rm, var ra) -> line(name(op), d(rd), d(rn), d(rm), d(ra));
            case Floating.Compare(var rn, var rm) -> line("fcmp", d(rn), d(rm));
            case Floating.CompareZero(var rn) -> line("fcmp", d(rn), "#0.0");
            case Floating.ConditionalCompare(var rn, var rm, var nzcv, var condition) ->
                line("fccmp", d(rn), d(rm), number(nzcv), name(condition));
            case Floating.Select(var rd, var rn, var rm, var condition) ->
                line("fcsel", d(rd), d(rn), d(rm), name(condition));
            case Floating.MoveImmediate(var rd, var imm) -> line("fmov", d(rd), "#" + imm.value());
            case Floating.ToInteger(var op, var width, var rd, var rn) -> line(name(op), register(width, rd), d(rn));
            case Floating.FromInteger(var op, var width, var rd, var rn) -> line(name(op), d(rd), register(width, rn));
            case Floating.Bytes bytes -> line(name(bytes.op()), result(bytes), name(bytes.rn()) + ".8b");
            case Floating.VectorOr(var rd, var rn, var rm) ->
                rn == rm
                        ? line("mov", name(rd) + ".16b", name(rn) + ".16b")
                        : line("orr", name(rd) + ".16b", name(rn) + ".16b", name(rm) + ".16b");
            case Floating.VectorZero(var rd) -> line("movi", name(rd) + ".2d", "#0");
        };
    }

    private static String result(Floating.Bytes insn) {
        return switch (insn.op()) {
            case CNT -> name(insn.rd()) + ".8b";
            case ADDV -> "b" + insn.rd().bits();
            case UADDLV -> "h" + insn.rd().bits();
        };
    }

    private static String control(Control insn) {
        return switch (insn) {
            case Control.Hint(var op) -> name(op);
            case Control.Barrier(var op, var domain) -> line(name(op), name(domain));
            case Control.InstructionBarrier() -> "isb";
            case Control.ClearExclusive() -> "clrex";
            case Control.Breakpoint(var imm) -> line("brk", hex(imm.bits()));
            case Control.Undefined(var imm) -> line("udf", number(imm));
            case Control.Cache(var op, var rt) -> name(op).replace('_', ' ') + ", " + x(rt);
            case Control.ReadSystem(var rt, var register) -> line("mrs", x(rt), name(register));
            case Control.WriteSystem(var register, var rt) -> line("msr", name(register), x(rt));
        };
    }
}
