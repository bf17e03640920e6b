package weft.tests.backend;

import static weft.jit.arm64.isa.Width.W64;
import static weft.jit.ir.ValueType.F64;
import static weft.jit.ir.ValueType.I64;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.Backend;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.X;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Datum;
import weft.jit.code.Frame;
import weft.jit.code.LayoutTable;
import weft.jit.code.ObjectCode;
import weft.jit.code.Site;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.runtime.host.Processor;
import weft.runtime.link.Program;
import weft.stdlib.StandardLibrary;

/**
 * Runs the back end's output on a stand-in for the runtime that takes every liberty the ABI allows: each check fires,
 * each call overwrites every caller-saved register, and the entry notices a callee-saved one that was not restored.
 */
final class Rig implements AutoCloseable {
    static final String MEMORY = "memory";
    static final String FLOATS = "floats";
    static final int DATA_BYTES = 64;

    /** A function with more arguments of both kinds than there are registers. */
    static final String MIX = "mix";

    static final List<ValueType> MIX_PARAMETERS =
            IntStream.range(0, 21).mapToObj(i -> i % 2 == 0 ? I64 : F64).toList();

    /** A function with a result in every register that can hold one: its arguments, each moved on by one place. */
    static final String ROTATE = "rotate";

    static final List<ValueType> ROTATED = MIX_PARAMETERS.subList(0, 2 * ValueType.MOST_RESULTS);

    private static final String CLOBBER = "clobber";
    private static final String PADS = ".pads";
    private static final int HOST_FRAME_BYTES = 160;

    private final Program program = Program.open(!Processor.isArm64(), 0, false);

    Rig() {
        List<Datum> data = List.of(
                datum(MEMORY, new byte[DATA_BYTES]),
                datum(FLOATS, new byte[DATA_BYTES]),
                LayoutTable.write(LayoutTable.read(StandardLibrary.code())));
        List<Insn> resume = List.of(new Branch.Register(Branch.RegisterOp.BR, X.X17));
        List<CompiledFunction> functions = List.of(
                assemble("rt.call_from_host", hostEntry()),
                assemble(RuntimeFunction.CHECK_ENTRY.symbol(), resume),
                assemble(RuntimeFunction.POLL.symbol(), scribble(0)),
                assemble(CLOBBER, clobber()),
                Backend.compile(mix(), symbol -> 0),
                Backend.compile(rotate(), symbol -> 0));
        program.load(new ObjectCode(functions, data, List.of(), List.of()));
    }

    /** Adds a call that answers {@code argument + 1}, or unwinds if that is odd and there is a handler. */
    static Instruction callClobber(Builder b, Instruction argument) {
        String caller = b.function().symbol();
        return b.call(CLOBBER, I64, argument, b.address(caller), b.address(caller + PADS));
    }

    static Function mix() {
        Builder b = new Builder(new Function(MIX, MIX_PARAMETERS, I64));
        Instruction sum = b.constant(0);
        for (int i = 0; i < MIX_PARAMETERS.size(); i++) {
            Instruction term =
                    b.parameter(i).type() == F64 ? b.pure(Op.FLOAT_TO_SIGNED, b.parameter(i)) : b.parameter(i);
            sum = b.pure(Op.ADD, b.pure(Op.MUL, sum, b.constant(7)), term);
        }
        b.returnValue(sum);
        return b.finish();
    }

    static Function rotate() {
        Builder b = new Builder(new Function(ROTATE, ROTATED, ROTATED));
        b.returnValues(IntStream.range(0, ROTATED.size())
                .mapToObj(i -> b.parameter((i + 2) % ROTATED.size()))
                .toList());
        return b.finish();
    }

    CompiledFunction load(Function function) {
        CompiledFunction code = Backend.compile(function, symbol -> 0);
        ByteBuffer pads = ByteBuffer.allocate(code.size()).order(ByteOrder.LITTLE_ENDIAN);
        for (Site site : code.sites()) {
            pads.putInt(site.returnOffset(), site.hasLandingPad() ? site.landingPad() - site.returnOffset() : 0);
        }
        program.load(new ObjectCode(
                List.of(code), List.of(datum(code.symbol() + PADS, pads.array())), List.of(), List.of()));
        return code;
    }

    long run(String symbol, long... arguments) {
        return program.call(symbol, arguments);
    }

    @Override
    public void close() {
        program.close();
    }

    private static Datum datum(String symbol, byte[] bytes) {
        return new Datum(symbol, bytes, Long.BYTES, true, List.of(), List.of());
    }

    private static CompiledFunction assemble(String symbol, List<Insn> code) {
        int[] words = code.stream().mapToInt(Insn::encode).toArray();
        return new CompiledFunction(symbol, words, List.of(), Frame.BARE, List.of(), List.of(), List.of(), 0, false);
    }

    /** Calls x6 with x7 as its context. Whatever changed in the callee-saved registers is added to the result. */
    private static List<Insn> hostEntry() {
        List<Insn> code = new ArrayList<>();
        Imm.Arithmetic frame = new Imm.Arithmetic(HOST_FRAME_BYTES);
        code.add(new Alu.AddSubImmediate(Alu.Sign.SUB, W64, Sp.SP, Sp.SP, frame));
        transferHostRegisters(code, Access.STR_X, Access.STR_D);
        code.add(Aliases.mov(W64, X.X28, X.X7));
        code.addAll(Aliases.constant(X.X9, -1));
        code.add(Aliases.access(Access.STR_X, X.X9, X.X28, 0).orElseThrow());
        code.add(new Branch.Register(Branch.RegisterOp.BLR, X.X6));
        for (int i = 0; i < 19; i++) {
            if (i >= 11) {
                code.add(new Floating.ToInteger(Floating.ToIntegerOp.FMOV, W64, X.X10, V.of(i - 3)));
            }
            if (i != 9) {
                code.add(Aliases.access(Access.LDR_X, X.X9, Sp.SP, (i < 11 ? i : i + 1) * 8L)
                        .orElseThrow());
                code.add(Aliases.logical(Alu.LogicalOp.EOR, W64, X.X9, X.X9, i < 11 ? X.of(19 + i) : X.X10));
                code.add(Aliases.addSub(Alu.AddSubOp.ADD, W64, X.X0, X.X0, X.X9));
            }
        }
        transferHostRegisters(code, Access.LDR_X, Access.LDR_D);
        code.add(new Alu.AddSubImmediate(Alu.Sign.ADD, W64, Sp.SP, Sp.SP, frame));
        code.add(Aliases.ret());
        return code;
    }

    /** x19 to x30, then d8 to d15. */
    private static void transferHostRegisters(List<Insn> code, Access general, Access floating) {
        for (int i = 0; i < HOST_FRAME_BYTES / Long.BYTES; i++) {
            code.add(Aliases.access(i < 12 ? general : floating, i < 12 ? X.of(19 + i) : V.of(i - 4), Sp.SP, i * 8L)
                    .orElseThrow());
        }
    }

    /** To unwind, adds the entry of the table at x2 for its return address, which is in the function at x1. */
    private static List<Insn> clobber() {
        List<Insn> code = new ArrayList<>(List.of(
                new Branch.TestBit(Branch.When.ZERO, X.X0, new Imm.U6(0), new Imm.Offset14(4 * Insn.BYTES)),
                Aliases.addSub(Alu.AddSubOp.SUB, W64, X.X1, X.X30, X.X1),
                new Memory.Indexed(Access.LDRSW_X, X.X1, X.X2, X.X1, Memory.IndexExtend.LSL, Memory.Scaling.BYTES),
                Aliases.addSub(Alu.AddSubOp.ADD, W64, X.X30, X.X30, X.X1),
                new Alu.AddSubImmediate(Alu.Sign.ADD, W64, X.X0, X.X0, new Imm.Arithmetic(1))));
        code.addAll(scribble(1));
        return code;
    }

    /** Overwrites the flags and the caller-saved registers from x{@code first} on, and returns. */
    private static List<Insn> scribble(int first) {
        List<Insn> code = new ArrayList<>();
        for (int i = first; i <= 17; i++) {
            code.addAll(Aliases.constant(X.of(i), 0xbad0 + (long) i));
        }
        for (int i = 0; i < 32; i++) {
            if (i < 8 || i > 15) {
                code.add(new Floating.FromInteger(Floating.FromIntegerOp.SCVTF, W64, V.of(i), X.X17));
            }
        }
        code.add(Aliases.cmp(W64, X.X16, X.X17));
        code.add(Aliases.ret());
        return code;
    }
}
