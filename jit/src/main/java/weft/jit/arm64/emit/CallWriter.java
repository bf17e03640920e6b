package weft.jit.arm64.emit;

import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Decoder;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Callee;
import weft.jit.code.Relocation;
import weft.jit.ir.Detail;
import weft.jit.ir.Position;

/** Writes calls, whose arguments are in place, and their sites. */
final class CallWriter {
    private CallWriter() {}

    static void write(Assembler out, Operation.Call call, Position position, int landingPadLabel) {
        switch (call.callee()) {
            case Callee.Direct direct -> out.call(direct.symbol());
            case Callee.Indirect _ -> out.add(new Branch.Register(Branch.RegisterOp.BLR, X.of(Locations.INDIRECT)));
            case Callee.Foreign foreign -> {
                out.add(Aliases.mov(Width.W64, X.X16, X.of(Locations.INDIRECT)));
                out.addAll(Aliases.constant(X.X17, FrameLayout.align(foreign.stackWords() * Long.BYTES)));
                out.call(RuntimeFunction.CALL_FOREIGN.symbol());
            }
            case Callee.Words words -> {
                for (Detail.Word word : words.code().words()) {
                    write(out, word);
                    if (links(word)) {
                        out.site(landingPadLabel, position, call.interruption());
                    }
                }
                return;
            }
        }
        out.site(landingPadLabel, position, call.interruption());
    }

    static void write(Assembler out, Detail.Word word) {
        if (word.symbol() != null) {
            out.relocate(Relocation.Kind.BRANCH, word.symbol(), 0);
        }
        out.addWord(word.bits());
    }

    /** Whether any of the words is a call, which overwrites the return address. */
    static boolean links(Detail.Code code) {
        return code.words().stream().anyMatch(CallWriter::links);
    }

    private static boolean links(Detail.Word word) {
        Insn insn = Decoder.decode(word.bits()).orElse(null);
        return (insn instanceof Branch.Jump jump && jump.op() == Branch.JumpOp.BL)
                || (insn instanceof Branch.Register register && register.op() == Branch.RegisterOp.BLR);
    }
}
