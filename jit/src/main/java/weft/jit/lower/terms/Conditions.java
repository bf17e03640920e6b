package weft.jit.lower.terms;

import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.EnumLeaves;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.ownership.Registers;
import weft.jit.lower.storage.Locals;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Local;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Lowers tests, and the terms that evaluate only some of their operands. */
public final class Conditions {
    /** The two blocks in which code goes on after a test. */
    public record Fork(Block ifTrue, Block ifFalse) {}

    private final Builder code;
    private final Positions positions;
    private final CleanUpStack cleanUps;
    private final Ownership ownership;
    private final Evaluator terms;

    public Conditions(Builder code, Positions positions, CleanUpStack cleanUps, Ownership ownership, Evaluator terms) {

        this.code = code;
        this.positions = positions;
        this.cleanUps = cleanUps;
        this.ownership = ownership;
        this.terms = terms;
    }

    /** Tests a statement's condition, and releases its temporaries. */
    public Fork test(Term condition) {
        int depth = cleanUps.depth();
        Block ifTrue = code.newBlock();
        Block ifFalse = code.newBlock();
        branch(condition, ifTrue, ifFalse, Hint.NONE, true);
        code.switchTo(ifTrue);
        cleanUps.emitTo(depth);
        ifTrue = code.currentBlock();
        code.switchTo(ifFalse);
        cleanUps.popTo(depth);
        return new Fork(ifTrue, code.currentBlock());
    }

    private static Hint hintOf(Term term) {
        return switch (term instanceof Term.Call call ? call.intrinsic() : null) {
            case LIKELY -> Hint.LIKELY;
            case UNLIKELY -> Hint.UNLIKELY;
            case null, default -> Hint.NONE;
        };
    }

    /**
     * @param last whether nothing more of the statement is evaluated afterwards. The newest temporaries can then be
     *     released before the branch, and so once and on no other path.
     */
    private void branch(Term condition, Block ifTrue, Block ifFalse, Hint hint, boolean last) {
        int depth = cleanUps.depth();
        switch (condition) {
            case Term.Unary unary
            when unary.operator() == Expr.Prefix.NOT -> branch(unary.operand(), ifFalse, ifTrue, hint.inverted(), last);
            case Term.Call call
            when hintOf(call) != Hint.NONE -> branch(call.arguments().getFirst(), ifTrue, ifFalse, hintOf(call), last);
            case Term.Logical logical -> {
                Block start = code.currentBlock();
                // An early operand is hinted only if its short circuit is the unlikely outcome.
                boolean decidesRarely = hint == (logical.all() ? Hint.LIKELY : Hint.UNLIKELY);
                testAllButLast(logical, logical.all() ? ifFalse : ifTrue, decidesRarely ? hint : Hint.NONE);
                branch(logical.operands().getLast(), ifTrue, ifFalse, hint, last);
                cleanUps.makeConditional(depth, start);
            }
            default -> {
                Instruction value = terms.value(condition);
                if (last) {
                    cleanUps.popTo(depth);
                }
                code.branch(value, ifTrue, ifFalse, hint);
            }
        }
    }

    /** Tests every operand but the last, going to {@code decided} at the first that decides the whole. */
    private void testAllButLast(Term.Logical logical, Block decided, Hint hint) {
        for (int i = 0; i < logical.operands().size() - 1; i++) {
            Block next = code.newBlock();
            branch(
                    logical.operands().get(i),
                    logical.all() ? next : decided,
                    logical.all() ? decided : next,
                    hint,
                    false);
            code.switchTo(next);
        }
    }

    Instruction value(Term.Logical logical) {
        int depth = cleanUps.depth();
        Block start = code.currentBlock();
        Block decided = code.newBlock();
        Block join = code.newBlock();
        Variable result = new Variable(ValueType.I64);
        testAllButLast(logical, decided, Hint.NONE);
        code.write(result, terms.value(logical.operands().getLast()));
        code.jump(join);
        code.switchTo(decided);
        code.write(result, code.constant(logical.all() ? 0 : 1));
        code.jump(join);
        code.switchTo(join);
        cleanUps.makeConditional(depth, start);
        return code.read(result);
    }

    Operand choose(Term.Conditional choice) {
        Type type = choice.type();
        boolean owned = type.holdsReferences() && !(needsNoCount(choice.then()) && needsNoCount(choice.otherwise()));
        int depth = cleanUps.depth();
        Block start = code.currentBlock();
        Block[] starts = {code.newBlock(), code.newBlock()};
        Block join = code.newBlock();
        Registers result = Registers.of(Scalars.valueTypes(type));
        branch(choice.condition(), starts[0], starts[1], Hint.NONE, false);
        boolean guaranteed = true;
        for (int arm = 0; arm < starts.length; arm++) {
            code.switchTo(starts[arm]);
            Operand operand = terms.evaluate(arm == 0 ? choice.then() : choice.otherwise());
            guaranteed &= operand.guaranteed();
            if (type != Primitive.VOID) {
                result.write(code, owned ? ownership.consume(operand, type) : operand.values());
            }
            code.jump(join);
        }
        code.switchTo(join);
        cleanUps.makeConditional(depth, start);
        return owned ? ownership.own(result.read(code), type) : Operand.borrowed(result.read(code), guaranteed);
    }

    /** Whether a term is a constant, or a variable that keeps its own value alive. */
    private static boolean needsNoCount(Term term) {
        Local local = Locals.namedBy(term);
        if (local != null) {
            return !local.ref() && !local.addressed() && !Shapes.livesInCell(local);
        }
        return term instanceof Term.Constant || term instanceof Term.Text;
    }

    Instruction isVariant(Term.IsVariant test) {
        EnumType.Variant variant = test.variant();
        EnumType type = variant.owner();
        Instruction value = terms.borrow(test.operand());
        positions.at(test.span());
        if (isBoxed(type) && Shapes.isNull(variant)) {
            return code.pure(Op.EQ, value, code.constant(0));
        }
        if (type.hasPayloads() && !Shapes.isTagged(type)) {
            return code.pure(Shapes.isNull(variant) ? Op.EQ : Op.NE, value, code.constant(0));
        }
        return code.pure(Op.EQ, isBoxed(type) ? tag(value, type) : value, code.constant(Shapes.tagOf(variant)));
    }

    /** Whether a value in a register is its box. Otherwise its first leaf is its tag. */
    private static boolean isBoxed(EnumType type) {
        return type.hasPayloads() && !EnumLeaves.has(type);
    }

    /** Evaluates the subject of a switch to the word that tells its cases apart, and releases its temporaries. */
    public Instruction key(Term subject, Span span) {
        int depth = cleanUps.depth();
        Instruction key = terms.borrow(subject);
        positions.at(span);
        if (subject.type() instanceof EnumType type && isBoxed(type)) {
            key = Shapes.isTagged(type) ? tag(key, type) : code.pure(Op.NE, key, code.constant(0));
        }
        cleanUps.popTo(depth);
        return key;
    }

    private Instruction tag(Instruction value, EnumType type) {
        EnumType.Variant none = type.nullVariant();
        if (none == null) {
            return code.load(Width.I64, Alias.IMMUTABLE, value, Shapes.TAG);
        }
        Variable tag = new Variable(ValueType.I64);
        Block present = code.newBlock();
        Block join = code.newBlock();
        code.write(tag, code.constant(none.index()));
        code.branch(code.pure(Op.NE, value, code.constant(0)), present, join);
        code.switchTo(present);
        code.write(tag, code.load(Width.I64, Alias.IMMUTABLE, value, Shapes.TAG));
        code.jump(join);
        code.switchTo(join);
        return code.read(tag);
    }
}
