package weft.runtime.sim;

import static weft.runtime.sim.Bits.mask;
import static weft.runtime.sim.Bits.signed;
import static weft.runtime.sim.Bits.unsigned;
import static weft.runtime.sim.Core.source;
import static weft.runtime.sim.Core.target;

import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Extend;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Shift;
import weft.jit.arm64.isa.Width;

/** The meaning of the integer instructions. A 32-bit operation is done in 64 bits and masked. */
final class AluSteps {
    private AluSteps() {}

    static Step of(Alu insn, long address) {
        return switch (insn) {
            case Alu.AddSubImmediate(var op, var width, var rd, var rn, var imm) ->
                addConstant(width, target(rd), source(rn), op == Alu.Sign.ADD ? imm.value() : -imm.value());
            case Alu.AddSubImmediateFlags add -> addConstantSettingFlags(add);
            case Alu.AddSubShifted add -> addShifted(add);
            case Alu.AddSubExtended(var op, var width, var rd, var rn, var rm, var extend, var amount) ->
                addExtended(
                        op == Alu.Sign.ADD ? Alu.AddSubOp.ADD : Alu.AddSubOp.SUB,
                        width,
                        target(rd),
                        source(rn),
                        source(rm),
                        extend,
                        amount.bits());
            case Alu.AddSubExtendedFlags(var op, var width, var rd, var rn, var rm, var extend, var amount) ->
                addExtended(
                        op == Alu.Sign.ADD ? Alu.AddSubOp.ADDS : Alu.AddSubOp.SUBS,
                        width,
                        target(rd),
                        source(rn),
                        source(rm),
                        extend,
                        amount.bits());
            case Alu.AddSubCarry add -> addCarry(add);
            case Alu.LogicalImmediate logical -> logicalConstant(logical);
            case Alu.TestImmediate(var width, var rd, var rn, var imm) ->
                test(width, target(rd), source(rn), imm.value(width));
            case Alu.LogicalShifted logical -> logicalShifted(logical);
            case Alu.MoveWide move -> moveWide(move);
            case Alu.Bitfield bitfield -> bitfield(bitfield);
            case Alu.Extract extract -> extract(extract);
            case Alu.Unary unary -> unary(unary);
            case Alu.Binary binary -> binary(binary);
            case Alu.MultiplyAdd multiply -> multiplyAdd(multiply);
            case Alu.MultiplyLong multiply -> multiplyLong(multiply);
            case Alu.MultiplyHigh multiply -> multiplyHigh(multiply);
            case Alu.Select select -> select(select);
            case Alu.ConditionalCompare(var op, var width, var rn, var rm, var nzcv, var condition) ->
                conditionalCompare(op, width, source(rn), source(rm), 0, nzcv, condition);
            case Alu.ConditionalCompareImmediate(var op, var width, var rn, var imm, var nzcv, var condition) ->
                conditionalCompare(op, width, source(rn), Core.ZERO, imm.bits(), nzcv, condition);
            case Alu.Address(var op, var rd, var offset) ->
                constant(
                        target(rd),
                        op == Alu.AddressOp.ADR ? address + offset.units() : ((address >> 12) + offset.units()) << 12);
        };
    }

    private static Step constant(int d, long value) {
        return c -> c.r[d] = value;
    }

    private static Step addConstant(Width width, int d, int n, long value) {
        long mask = mask(width);
        return c -> c.r[d] = (c.r[n] + value) & mask;
    }

    private static Step addConstantSettingFlags(Alu.AddSubImmediateFlags insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int size = insn.width().size();
        int carry = insn.op() == Alu.Sign.SUB ? 1 : 0;
        long value = insn.imm().value() ^ -carry;
        return c -> c.r[d] = addSettingFlags(c, c.r[n], value, carry, size);
    }

    private static Step addShifted(Alu.AddSubShifted insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int size = insn.width().size();
        int amount = insn.amount().bits();
        long mask = mask(insn.width());
        Alu.AddSubOp op = insn.op();
        Shift shift = insn.shift();
        if (shift != Shift.LSL) {
            return c -> c.r[d] = add(c, op, c.r[n], shift(shift, c.r[m], amount, size), size);
        }
        return switch (op) {
            case ADD -> c -> c.r[d] = (c.r[n] + (c.r[m] << amount)) & mask;
            case SUB -> c -> c.r[d] = (c.r[n] - (c.r[m] << amount)) & mask;
            case ADDS -> c -> c.r[d] = addSettingFlags(c, c.r[n], c.r[m] << amount, 0, size);
            case SUBS -> c -> c.r[d] = addSettingFlags(c, c.r[n], ~(c.r[m] << amount), 1, size);
        };
    }

    private static Step addExtended(Alu.AddSubOp op, Width width, int d, int n, int m, Extend extend, int amount) {
        int size = width.size();
        int from = extend.size();
        boolean signed = extend.isSigned();
        return c ->
                c.r[d] = add(c, op, c.r[n], (signed ? signed(c.r[m], from) : unsigned(c.r[m], from)) << amount, size);
    }

    private static Step addCarry(Alu.AddSubCarry insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int size = insn.width().size();
        long invert = insn.op() == Alu.AddSubOp.SUB || insn.op() == Alu.AddSubOp.SUBS ? -1 : 0;
        return switch (insn.op()) {
            case ADD, SUB -> c -> c.r[d] = unsigned(c.r[n] + (c.r[m] ^ invert) + (c.nzcv >> 1 & 1), size);
            case ADDS, SUBS -> c -> c.r[d] = addSettingFlags(c, c.r[n], c.r[m] ^ invert, c.nzcv >> 1 & 1, size);
        };
    }

    private static long add(Core core, Alu.AddSubOp op, long a, long b, int size) {
        return switch (op) {
            case ADD -> unsigned(a + b, size);
            case SUB -> unsigned(a - b, size);
            case ADDS -> addSettingFlags(core, a, b, 0, size);
            case SUBS -> addSettingFlags(core, a, ~b, 1, size);
        };
    }

    private static long addSettingFlags(Core core, long a, long b, int carry, int size) {
        long sum = unsigned(a + b + carry, size);
        long carries = (a & b) | ((a | b) & ~sum);
        long overflows = (a ^ sum) & (b ^ sum);
        core.nzcv = signAndZero(sum, size) | top(carries, size) << 1 | top(overflows, size);
        return sum;
    }

    private static int signAndZero(long result, int size) {
        return top(result, size) << 3 | (result == 0 ? 4 : 0);
    }

    private static int top(long value, int size) {
        return (int) (value >> (size - 1)) & 1;
    }

    private static long shift(Shift shift, long value, int amount, int size) {
        return unsigned(
                switch (shift) {
                    case LSL -> value << amount;
                    case LSR -> unsigned(value, size) >>> amount;
                    case ASR -> signed(value, size) >> amount;
                    case ROR -> unsigned(value, size) >>> amount | value << (size - amount);
                },
                size);
    }

    private static Step logicalConstant(Alu.LogicalImmediate insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        long value = insn.imm().value(insn.width());
        long mask = mask(insn.width());
        return switch (insn.op()) {
            case AND -> c -> c.r[d] = c.r[n] & value;
            case ORR -> c -> c.r[d] = (c.r[n] | value) & mask;
            case EOR -> c -> c.r[d] = (c.r[n] ^ value) & mask;
        };
    }

    private static Step test(Width width, int d, int n, long value) {
        int size = width.size();
        return c -> c.r[d] = tested(c, c.r[n] & value, size);
    }

    private static long tested(Core core, long result, int size) {
        core.nzcv = signAndZero(result, size);
        return result;
    }

    private static Step logicalShifted(Alu.LogicalShifted insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int size = insn.width().size();
        int amount = insn.amount().bits();
        long mask = mask(insn.width());
        long invert = -(insn.op().bits() & 1);
        Shift shift = insn.shift();
        if (insn.op() == Alu.LogicalOp.ORR && n == Core.ZERO && amount == 0) {
            return c -> c.r[d] = c.r[m] & mask;
        }
        return switch (insn.op()) {
            case AND, BIC -> c -> c.r[d] = c.r[n] & (shift(shift, c.r[m], amount, size) ^ invert) & mask;
            case ORR, ORN -> c -> c.r[d] = (c.r[n] | (shift(shift, c.r[m], amount, size) ^ invert)) & mask;
            case EOR, EON -> c -> c.r[d] = (c.r[n] ^ shift(shift, c.r[m], amount, size) ^ invert) & mask;
            case ANDS, BICS ->
                c -> c.r[d] = tested(c, c.r[n] & (shift(shift, c.r[m], amount, size) ^ invert) & mask, size);
        };
    }

    private static Step moveWide(Alu.MoveWide insn) {
        int d = target(insn.rd());
        int shift = 16 * insn.part().bits();
        long value = (long) insn.imm().bits() << shift;
        long kept = ~(0xffffL << shift) & mask(insn.width());
        return switch (insn.op()) {
            case MOVZ -> constant(d, value);
            case MOVN -> constant(d, ~value & mask(insn.width()));
            case MOVK -> c -> c.r[d] = (c.r[d] & kept) | value;
        };
    }

    /** The field is shifted to the top of the word, then down and up into its place. */
    private static Step bitfield(Alu.Bitfield insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int immr = insn.immr().bits();
        int imms = insn.imms().bits();
        int up = 63 - imms;
        int down = imms >= immr ? up + immr : up;
        int place = imms >= immr ? 0 : insn.width().size() - immr;
        long mask = mask(insn.width());
        long kept = ~(-1L >>> down << place) & mask;
        return switch (insn.op()) {
            case SBFM -> c -> c.r[d] = (c.r[n] << up >> down << place) & mask;
            case UBFM -> c -> c.r[d] = c.r[n] << up >>> down << place;
            case BFM -> c -> c.r[d] = (c.r[d] & kept) | (c.r[n] << up >>> down << place);
        };
    }

    private static Step extract(Alu.Extract insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int size = insn.width().size();
        int lowest = insn.lowest().bits();
        return c -> c.r[d] = unsigned(unsigned(c.r[m], size) >>> lowest | c.r[n] << 1 << (size - 1 - lowest), size);
    }

    private static Step unary(Alu.Unary insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int size = insn.width().size();
        long evenBytes = 0x00ff00ff00ff00ffL & mask(insn.width());
        return switch (insn.op()) {
            case RBIT -> c -> c.r[d] = Long.reverse(c.r[n]) >>> -size;
            case REV16 -> c -> c.r[d] = (c.r[n] & evenBytes) << 8 | (c.r[n] >> 8 & evenBytes);
            case REV32 -> c -> c.r[d] = unsigned(Long.rotateLeft(Long.reverseBytes(c.r[n]), 32), size);
            case REV64 -> c -> c.r[d] = Long.reverseBytes(c.r[n]);
            case CLZ -> c -> c.r[d] = Math.min(Long.numberOfLeadingZeros(c.r[n] << -size), size);
            case CLS -> c -> c.r[d] = Math.min(Long.numberOfLeadingZeros((c.r[n] ^ c.r[n] << 1) << -size), size - 1);
        };
    }

    private static Step binary(Alu.Binary insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int size = insn.width().size();
        long mask = mask(insn.width());
        return switch (insn.op()) {
            case UDIV -> c -> c.r[d] = (c.r[m] & mask) == 0 ? 0 : Long.divideUnsigned(c.r[n] & mask, c.r[m] & mask);
            case SDIV -> c -> c.r[d] = (c.r[m] & mask) == 0 ? 0 : (signed(c.r[n], size) / signed(c.r[m], size)) & mask;
            case LSL, LSR, ASR, ROR -> {
                Shift shift = Shift.valueOf(insn.op().name());
                yield c -> c.r[d] = shift(shift, c.r[n], (int) c.r[m] & (size - 1), size);
            }
        };
    }

    private static Step multiplyAdd(Alu.MultiplyAdd insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int a = source(insn.ra());
        long mask = mask(insn.width());
        return switch (insn.op()) {
            case ADD -> c -> c.r[d] = (c.r[a] + c.r[n] * c.r[m]) & mask;
            case SUB -> c -> c.r[d] = (c.r[a] - c.r[n] * c.r[m]) & mask;
        };
    }

    private static Step multiplyLong(Alu.MultiplyLong insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int a = source(insn.ra());
        long sign = insn.op() == Alu.LongOp.SMSUBL || insn.op() == Alu.LongOp.UMSUBL ? -1 : 1;
        return switch (insn.op()) {
            case SMADDL, SMSUBL -> c -> c.r[d] = c.r[a] + sign * signed(c.r[n], 32) * signed(c.r[m], 32);
            case UMADDL, UMSUBL -> c -> c.r[d] = c.r[a] + sign * unsigned(c.r[n], 32) * unsigned(c.r[m], 32);
        };
    }

    private static Step multiplyHigh(Alu.MultiplyHigh insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        return switch (insn.op()) {
            case SMULH -> c -> c.r[d] = Math.multiplyHigh(c.r[n], c.r[m]);
            case UMULH -> c -> c.r[d] = Math.unsignedMultiplyHigh(c.r[n], c.r[m]);
        };
    }

    private static Step select(Alu.Select insn) {
        int d = target(insn.rd());
        int n = source(insn.rn());
        int m = source(insn.rm());
        int condition = Core.truthTable(insn.condition());
        long mask = mask(insn.width());
        long invert = insn.op() == Alu.SelectOp.CSINV || insn.op() == Alu.SelectOp.CSNEG ? -1 : 0;
        long increment = insn.op() == Alu.SelectOp.CSINC || insn.op() == Alu.SelectOp.CSNEG ? 1 : 0;
        return c -> c.r[d] = (c.passes(condition) ? c.r[n] : (c.r[m] ^ invert) + increment) & mask;
    }

    private static Step conditionalCompare(
            Alu.CompareOp op, Width width, int n, int m, int constant, Imm.U4 otherwise, Condition condition) {
        int table = Core.truthTable(condition);
        int size = width.size();
        int carry = op == Alu.CompareOp.CCMP ? 1 : 0;
        return c -> {
            if (c.passes(table)) {
                addSettingFlags(c, c.r[n], (c.r[m] + constant) ^ -carry, carry, size);
            } else {
                c.nzcv = otherwise.bits();
            }
        };
    }
}
