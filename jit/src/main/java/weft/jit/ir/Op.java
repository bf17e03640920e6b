package weft.jit.ir;

import static weft.jit.ir.Effect.COUNTS;
import static weft.jit.ir.Effect.FREES;
import static weft.jit.ir.Effect.RUNS_CODE;
import static weft.jit.ir.Effect.STORES;
import static weft.jit.ir.Effect.SYNCHRONISES;
import static weft.jit.ir.Effect.UNWINDS;
import static weft.jit.ir.Trait.ACCESSES;
import static weft.jit.ir.Trait.ASSOCIATIVE;
import static weft.jit.ir.Trait.ATOMIC;
import static weft.jit.ir.Trait.CALLS;
import static weft.jit.ir.Trait.COMMUTATIVE;
import static weft.jit.ir.Trait.COMPARES;
import static weft.jit.ir.Trait.CONVERTS_COUNT;
import static weft.jit.ir.Trait.FLOAT_OPERANDS;
import static weft.jit.ir.Trait.FLOAT_RESULT;
import static weft.jit.ir.Trait.HIGH_LEVEL;
import static weft.jit.ir.Trait.RELEASES;

import java.util.EnumSet;
import java.util.Set;
import weft.jit.abi.RuntimeFunction;

/**
 * Every operation, with its meaning, its {@linkplain Trait traits} and its {@linkplain Effect effects}. Operands are
 * written a, b, c. Integer arithmetic is on 64 bits and wraps.
 */
public enum Op {
    /** The immediate; for an f64, its bits. */
    CONSTANT(Kind.FLOATING, 0),
    /** The address of the symbol: a function, a datum or the slot of an import. */
    ADDRESS(Kind.FLOATING, 0),
    /** The context register, as it is at each use. */
    CONTEXT(Kind.FLOATING, 0),

    /** The parameter whose index is the immediate. Parameters open the entry block; unused ones may be absent. */
    PARAMETER(Kind.PINNED, 0),
    /** The address of its own uninitialised, 8-aligned piece of the frame, of immediate bytes. In the entry block. */
    FRAME_SLOT(Kind.PINNED, 0),
    /** The operand whose index is that of the predecessor that control came from. */
    PHI(Kind.PINNED, -1),
    /**
     * The result of the call a, which has several, whose index is the immediate. A reference comes with a count. These
     * follow their call with no effect, branch or merge in between; unused ones may be absent.
     */
    RESULT(Kind.PINNED, 1),

    ADD(Kind.PURE, 2, COMMUTATIVE, ASSOCIATIVE),
    SUB(Kind.PURE, 2),
    MUL(Kind.PURE, 2, COMMUTATIVE, ASSOCIATIVE),
    /** The high 64 bits of the signed product. */
    MUL_HIGH(Kind.PURE, 2, COMMUTATIVE),
    /** The high 64 bits of the unsigned product. */
    UMUL_HIGH(Kind.PURE, 2, COMMUTATIVE),
    /** Signed and truncating. No division traps: a / 0 is 0, and MIN / -1 is MIN. */
    DIV(Kind.PURE, 2),
    UDIV(Kind.PURE, 2),
    /** a - (a / b) * b. */
    REM(Kind.PURE, 2),
    UREM(Kind.PURE, 2),
    AND(Kind.PURE, 2, COMMUTATIVE, ASSOCIATIVE),
    OR(Kind.PURE, 2, COMMUTATIVE, ASSOCIATIVE),
    XOR(Kind.PURE, 2, COMMUTATIVE, ASSOCIATIVE),
    /** Shifts take their count modulo 64. */
    SHL(Kind.PURE, 2),
    /** Shifts right, bringing in zeros. */
    SHR(Kind.PURE, 2),
    /** Shifts right, bringing in the sign. */
    SAR(Kind.PURE, 2),
    NEG(Kind.PURE, 1),
    /** Inverts every bit. */
    NOT(Kind.PURE, 1),
    /** Extends the low 8, 16 or 32 bits of a; the immediate says how many. */
    SIGN_EXTEND(Kind.PURE, 1),
    ZERO_EXTEND(Kind.PURE, 1),
    /** 64 for zero. */
    LEADING_ZEROS(Kind.PURE, 1),
    /** 64 for zero. */
    TRAILING_ZEROS(Kind.PURE, 1),
    COUNT_ONES(Kind.PURE, 1),
    BYTE_SWAP(Kind.PURE, 1),

    /** Comparisons answer 0 or 1. For "greater", swap the operands; either may be a constant. */
    EQ(Kind.PURE, 2, COMPARES, COMMUTATIVE),
    NE(Kind.PURE, 2, COMPARES, COMMUTATIVE),
    LT(Kind.PURE, 2, COMPARES),
    LE(Kind.PURE, 2, COMPARES),
    ULT(Kind.PURE, 2, COMPARES),
    ULE(Kind.PURE, 2, COMPARES),
    /** Of the floating comparisons, only {@link #FNE} holds when an operand is NaN. */
    FEQ(Kind.PURE, 2, COMPARES, COMMUTATIVE, FLOAT_OPERANDS),
    FNE(Kind.PURE, 2, COMPARES, COMMUTATIVE, FLOAT_OPERANDS),
    FLT(Kind.PURE, 2, COMPARES, FLOAT_OPERANDS),
    FLE(Kind.PURE, 2, COMPARES, FLOAT_OPERANDS),
    /** b if a is not zero, else c. They are both i64 or both f64. */
    SELECT(Kind.PURE, 3),

    FADD(Kind.PURE, 2, FLOAT_OPERANDS, FLOAT_RESULT),
    FSUB(Kind.PURE, 2, FLOAT_OPERANDS, FLOAT_RESULT),
    FMUL(Kind.PURE, 2, FLOAT_OPERANDS, FLOAT_RESULT),
    FDIV(Kind.PURE, 2, FLOAT_OPERANDS, FLOAT_RESULT),
    FNEG(Kind.PURE, 1, FLOAT_OPERANDS, FLOAT_RESULT),
    FABS(Kind.PURE, 1, FLOAT_OPERANDS, FLOAT_RESULT),
    FSQRT(Kind.PURE, 1, FLOAT_OPERANDS, FLOAT_RESULT),
    FFLOOR(Kind.PURE, 1, FLOAT_OPERANDS, FLOAT_RESULT),
    FCEIL(Kind.PURE, 1, FLOAT_OPERANDS, FLOAT_RESULT),
    /** To the nearest integer, halves away from zero. */
    FROUND(Kind.PURE, 1, FLOAT_OPERANDS, FLOAT_RESULT),
    /** a * b + c, rounded once. */
    FMA(Kind.PURE, 3, FLOAT_OPERANDS, FLOAT_RESULT),
    SIGNED_TO_FLOAT(Kind.PURE, 1, FLOAT_RESULT),
    UNSIGNED_TO_FLOAT(Kind.PURE, 1, FLOAT_RESULT),
    /** Truncates and saturates; NaN gives 0. */
    FLOAT_TO_SIGNED(Kind.PURE, 1, FLOAT_OPERANDS),
    FLOAT_TO_UNSIGNED(Kind.PURE, 1, FLOAT_OPERANDS),
    /** The same 64 bits as the other type. */
    FLOAT_TO_BITS(Kind.PURE, 1, FLOAT_OPERANDS),
    BITS_TO_FLOAT(Kind.PURE, 1, FLOAT_RESULT),

    /** x29. A function that reads it has a frame and is never inlined. */
    FRAME_POINTER(Kind.READS, 0),
    STACK_POINTER(Kind.READS, 0),
    /**
     * Reads at a + immediate. An unused load may be dropped. A reference comes with no count: it lives as long as a does
     * if the memory is {@linkplain Alias#fixed fixed}, and otherwise until the next operation that {@link Effect#FREES}.
     */
    LOAD(Kind.READS, 1, ACCESSES),
    /**
     * Writes b at a + immediate. A reference takes one of the function's counts with it, so the slot must be empty, and
     * out of reach of all other code.
     */
    STORE(Kind.EFFECT, 2, ACCESSES, STORES),

    /** Atomic operations act on the 32 or 64 bits at a, with no offset. What they answer is extended as by a load. */
    ATOMIC_LOAD(Kind.EFFECT, 1, ATOMIC, SYNCHRONISES),
    ATOMIC_STORE(Kind.EFFECT, 2, ATOMIC, SYNCHRONISES),
    /** This and the next four combine b with memory, and answer the old value. */
    ATOMIC_SWAP(Kind.EFFECT, 2, ATOMIC, SYNCHRONISES),
    ATOMIC_ADD(Kind.EFFECT, 2, ATOMIC, SYNCHRONISES),
    ATOMIC_OR(Kind.EFFECT, 2, ATOMIC, SYNCHRONISES),
    ATOMIC_XOR(Kind.EFFECT, 2, ATOMIC, SYNCHRONISES),
    /** Clears the bits that are set in b. */
    ATOMIC_CLEAR(Kind.EFFECT, 2, ATOMIC, SYNCHRONISES),
    /** Writes c if memory holds b, and answers the old value. */
    ATOMIC_CAS(Kind.EFFECT, 3, ATOMIC, SYNCHRONISES),
    FENCE(Kind.EFFECT, 0, SYNCHRONISES),
    SPIN_HINT(Kind.EFFECT, 0, SYNCHRONISES),
    /** Starts to fetch the cache line at a, to be written. Any address will do. */
    PREFETCH(Kind.EFFECT, 1),
    INSTRUCTION_BARRIER(Kind.EFFECT, 0, SYNCHRONISES),
    /**
     * A run of instruction words with nothing between them. The operands are in the argument registers before the
     * first, the result is in x0 or d0 after the last, and they may clobber what a call may. A naked function is
     * one of these, with no operands, and then {@link #UNREACHABLE}.
     */
    EMIT(Kind.EFFECT, -1, FREES, RUNS_CODE),

    /** Calls the symbol. Every call borrows the references that it is given, and answers one with a count. */
    CALL(Kind.EFFECT, -1, CALLS, FREES, RUNS_CODE, UNWINDS),
    /** Calls the compiled code at a with the other operands. */
    CALL_INDIRECT(Kind.EFFECT, -1, CALLS, FREES, RUNS_CODE, UNWINDS),
    /** Calls the C function at a with the other operands, through {@link RuntimeFunction#CALL_FOREIGN}. */
    CALL_FOREIGN(Kind.EFFECT, -1, CALLS, FREES, RUNS_CODE, UNWINDS),
    /**
     * A loop's check: calls {@link RuntimeFunction#POLL} if the stack pointer is not above the context's limit. The
     * cycle collector runs its {@code dispose} methods here.
     */
    CHECK(Kind.EFFECT, 0, FREES, RUNS_CODE, UNWINDS),

    /** a, which is expected to be zero if the immediate is, and otherwise not to be. */
    EXPECT(Kind.PURE, 1, HIGH_LEVEL),
    /** The immutable word at a + immediate, or zero if a is null: the length of a string. */
    LOAD_OR_ZERO(Kind.READS, 1, HIGH_LEVEL),
    /** The reference a as a word that holds no count. */
    BITS(Kind.PURE, 1, HIGH_LEVEL),
    /** The reference a as a word, which takes one of the function's counts with it. */
    GIVE(Kind.EFFECT, 1, HIGH_LEVEL, CONVERTS_COUNT),
    /** The word a as a reference, with the count that the word held. */
    ADOPT(Kind.EFFECT, 1, HIGH_LEVEL, CONVERTS_COUNT),
    /** The word a as a reference, with a new count. */
    VIEW(Kind.EFFECT, 1, HIGH_LEVEL, CONVERTS_COUNT, COUNTS),
    /**
     * Takes back the count of b that a {@link #STORE} put in the slot at a + immediate, which is about to be overwritten or to go out
     * of use. It has no code.
     */
    TAKE(Kind.EFFECT, 2, HIGH_LEVEL),
    /** Adds a count to a, unless it is null. */
    RETAIN(Kind.EFFECT, 1, HIGH_LEVEL, COUNTS),
    /** Drops a count of a, unless it is null. This may run {@code dispose}; the count is gone even if that unwinds. */
    RELEASE(Kind.EFFECT, 1, HIGH_LEVEL, RELEASES, COUNTS, FREES, RUNS_CODE, UNWINDS),
    /** A release of something whose type cannot reach a {@code dispose}, such as a string. */
    RELEASE_INERT(Kind.EFFECT, 1, HIGH_LEVEL, RELEASES, COUNTS, FREES),
    /** A release during unwinding: a panic in {@code dispose} is reported and dropped. */
    RELEASE_QUIET(Kind.EFFECT, 1, HIGH_LEVEL, RELEASES, COUNTS, FREES, RUNS_CODE),
    /** The reference in the mutable slot at a + immediate, with a count of its own. */
    LOAD_REF(Kind.EFFECT, 1, HIGH_LEVEL, ACCESSES, COUNTS),
    /**
     * Puts b, and the count that the code held on it, in the slot at a + immediate, and answers the old reference
     * with the slot's count. c owns the slot: null for a frame, an immortal object for a global.
     */
    SWAP_REF(Kind.EFFECT, 3, HIGH_LEVEL, ACCESSES, STORES, COUNTS),
    /**
     * A zeroed mutable object with one count. The symbol is its descriptor. Allocating may free garbage cycles, but
     * leaves any {@code dispose} to a later check.
     */
    NEW(Kind.EFFECT, 0, HIGH_LEVEL, COUNTS, FREES, UNWINDS),
    /**
     * An immutable object with one count, whose fields are the operands. The symbol is its descriptor. It takes
     * over the counts of the counted operands, unless it unwinds. Its fields are read by immutable loads, which add
     * no count.
     */
    MAKE(Kind.EFFECT, -1, HIGH_LEVEL, COUNTS, FREES, UNWINDS),

    /** Goes to the only successor. */
    JUMP(Kind.TERMINATOR, 0),
    /** Goes to the first successor if a is not zero, else to the second. They differ. */
    BRANCH(Kind.TERMINATOR, 1),
    /** Goes to the successor whose index is that of a among its {@link Detail.Cases}, or if none is a, to the last. */
    SWITCH(Kind.TERMINATOR, 1),
    /** Leaves the function, with one operand for each of its results. */
    RETURN(Kind.TERMINATOR, -1),
    /** Leaves the function by continuing the unwinding in flight: a call of {@link RuntimeFunction#RESUME}. */
    UNWIND(Kind.TERMINATOR, 0),
    /** Control never gets here. */
    UNREACHABLE(Kind.TERMINATOR, 0);

    private enum Kind {
        FLOATING,
        PINNED,
        PURE,
        READS,
        EFFECT,
        TERMINATOR
    }

    private final Kind kind;
    private final int arity;
    private final Set<Effect> effects = EnumSet.noneOf(Effect.class);
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    Op(Kind kind, int arity, Property... properties) {
        this.kind = kind;
        this.arity = arity;
        for (Property property : properties) {
            if (property instanceof Effect effect) {
                effects.add(effect);
            } else {
                traits.add((Trait) property);
            }
        }
    }

    /** Whether it may have the effect. {@link Instruction#has} adds what depends on the operands. */
    public boolean has(Effect effect) {
        return effects.contains(effect);
    }

    /** The number of operands, or -1 if it varies. */
    public int arity() {
        return arity;
    }

    /** Whether its instructions are in no block: each function has one per value, made afresh at each use. */
    public boolean isFloating() {
        return kind == Kind.FLOATING;
    }

    /** Whether its result depends on its operands alone, so that it can be computed anywhere. */
    public boolean isPure() {
        return kind == Kind.PURE;
    }

    /** Whether it must run even when nothing uses its result. */
    public boolean hasEffect() {
        return kind == Kind.EFFECT || kind == Kind.TERMINATOR;
    }

    public boolean mayUnwind() {
        return has(UNWINDS);
    }

    public boolean isTerminator() {
        return kind == Kind.TERMINATOR;
    }

    /** Whether expansion removes it, so that the back end never meets it. */
    public boolean isHighLevel() {
        return traits.contains(HIGH_LEVEL);
    }

    public boolean isCall() {
        return traits.contains(CALLS);
    }

    public boolean isAtomic() {
        return traits.contains(ATOMIC);
    }

    public boolean isRelease() {
        return traits.contains(RELEASES);
    }

    /** Whether it is {@link #GIVE}, {@link #ADOPT} or {@link #VIEW}. */
    public boolean convertsCount() {
        return traits.contains(CONVERTS_COUNT);
    }

    /** Whether an operand is only an address, or only tested, so that it may be a reference as well as a word. */
    public boolean takesWordOrReference(int index) {
        return switch (this) {
            case ADD, EQ, NE, BRANCH, LOAD_OR_ZERO -> true;
            case TAKE -> index == 0;
            default -> index == 0 && isAccess();
        };
    }

    public boolean isComparison() {
        return traits.contains(COMPARES);
    }

    public boolean isIntegerComparison() {
        return isComparison() && !traits.contains(FLOAT_OPERANDS);
    }

    public boolean isCommutative() {
        return traits.contains(COMMUTATIVE);
    }

    public boolean isAssociative() {
        return traits.contains(ASSOCIATIVE);
    }

    /** Whether it is a plain, not atomic, access of the memory at a + immediate. */
    public boolean isAccess() {
        return traits.contains(ACCESSES);
    }

    /** The type of the operands of a pure operation other than {@link #SELECT}. */
    public ValueType operandType() {
        return traits.contains(FLOAT_OPERANDS) ? ValueType.F64 : ValueType.I64;
    }

    /** The type of the result of a pure operation other than {@link #SELECT}. */
    public ValueType resultType() {
        return traits.contains(FLOAT_RESULT) ? ValueType.F64 : ValueType.I64;
    }
}
