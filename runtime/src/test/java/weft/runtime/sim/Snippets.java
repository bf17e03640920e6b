package weft.runtime.sim;

import static weft.jit.arm64.isa.Width.W64;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.PairAccess;
import weft.jit.arm64.isa.Sp;
import weft.jit.arm64.isa.X;

/** Instructions that the tests write often. */
final class Snippets {
    private Snippets() {}

    static List<Insn> callTo(long address) {
        List<Insn> code = new ArrayList<>(Aliases.constant(X.X16, address));
        code.add(new Branch.Register(Branch.RegisterOp.BLR, X.X16));
        return code;
    }

    static Insn push(X first, X second) {
        return new Memory.Pair(PairAccess.STP_X, first, second, Sp.SP, new Imm.PairOffset(-2), Indexing.PRE);
    }

    static Insn pop(X first, X second) {
        return new Memory.Pair(PairAccess.LDP_X, first, second, Sp.SP, new Imm.PairOffset(2), Indexing.POST);
    }

    static Insn add(X register, int amount) {
        return new Alu.AddSubImmediate(
                amount < 0 ? Alu.Sign.SUB : Alu.Sign.ADD,
                W64,
                register,
                register,
                new Imm.Arithmetic(Math.abs(amount)));
    }

    static Insn access(Access access, X register, X base) {
        return Aliases.access(access, register, base, 0).orElseThrow();
    }

    static Insn unlessZero(X register, int instructions) {
        return new Branch.Compare(Branch.When.NONZERO, W64, register, new Imm.Offset19(Insn.BYTES * instructions));
    }
}
