package weft.jit.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Hint;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Lowers tests, and the terms that evaluate only some of their operands. */
final class Conditions {
    /** The two blocks in which code goes on after a test. */
    record Fork(Block ifTrue, Block ifFalse) {}

    private final BodyLowering body;
    private final Builder code;

    /** The tags that have been read in a block which dominates the current one. */
    private final Map<Instruction, Instruction> tags = new HashMap<>();

    Conditions(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    /** Tests a statement's condition, and releases its temporaries. */
    Fork test(Term condition) {
        int depth = body.scopes.depth();
        Block ifTrue = code.newBlock();
        Block ifFalse = code.newBlock();
        branch(condition, ifTrue, ifFalse, Hint.NONE, true);
        code.switchTo(ifTrue);
        body.scopes.performTo(depth);
        ifTrue = code.currentBlock();
        code.switchTo(ifFalse);
        body.scopes.popTo(depth);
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
        int depth = body.scopes.depth();
        switch (condition) {
            case Term.Unary unary
            when unary.operator() == Expr.Prefix.NOT -> branch(unary.operand(), ifFalse, ifTrue, hint.inverted(), last);
            case Term.Call call
            when hintOf(call) != Hint.NONE -> branch(call.arguments().getFirst(), ifTrue, ifFalse, hintOf(call), last);
            case Term.Logical logical -> {
                Block start = code.currentBlock();
                // An early operand is hinted only if the way that it can settle the matter is the unlikely one.
                boolean settlesRarely = hint == (logical.all() ? Hint.LIKELY : Hint.UNLIKELY);
                leadUp(logical, logical.all() ? ifFalse : ifTrue, settlesRarely ? hint : Hint.NONE);
                branch(logical.operands().getLast(), ifTrue, ifFalse, hint, last);
                body.scopes.makeOptional(depth, start);
            }
            default -> {
                Instruction value = body.terms.value(condition);
                if (last) {
                    body.scopes.popTo(depth);
                }
                code.branch(value, ifTrue, ifFalse, hint);
            }
        }
    }

    /** Tests every operand but the last, going to {@code settled} at the first that decides the whole. */
    private void leadUp(Term.Logical logical, Block settled, Hint hint) {
        for (int i = 0; i < logical.operands().size() - 1; i++) {
            Block next = code.newBlock();
            branch(
                    logical.operands().get(i),
                    logical.all() ? next : settled,
                    logical.all() ? settled : next,
                    hint,
                    false);
            code.switchTo(next);
        }
    }

    Instruction value(Term.Logical logical) {
        int depth = body.scopes.depth();
        Block start = code.currentBlock();
        Block settled = code.newBlock();
        Block join = code.newBlock();
        Variable result = new Variable(ValueType.I64);
        leadUp(logical, settled, Hint.NONE);
        code.write(result, body.terms.value(logical.operands().getLast()));
        code.jump(join);
        code.switchTo(settled);
        code.write(result, code.constant(logical.all() ? 0 : 1));
        code.jump(join);
        code.switchTo(join);
        body.scopes.makeOptional(depth, start);
        return code.read(result);
    }

    Operand choose(Term.Conditional choice) {
        Type type = choice.type();
        boolean owned = type.counted() && !(isAtHand(choice.then()) && isAtHand(choice.otherwise()));
        int depth = body.scopes.depth();
        Block start = code.currentBlock();
        Block[] starts = {code.newBlock(), code.newBlock()};
        Block join = code.newBlock();
        Variable result = new Variable(Layouts.valueType(type));
        branch(choice.condition(), starts[0], starts[1], Hint.NONE, false);
        boolean lasting = true;
        for (int arm = 0; arm < starts.length; arm++) {
            code.switchTo(starts[arm]);
            Operand operand = body.terms.evaluate(arm == 0 ? choice.then() : choice.otherwise());
            lasting &= operand.lasting();
            if (type != Primitive.VOID) {
                code.write(result, owned ? body.terms.take(operand, type) : operand.value());
            }
            code.jump(join);
        }
        code.switchTo(join);
        body.scopes.makeOptional(depth, start);
        return owned ? body.terms.hold(code.read(result), type) : new Operand(code.read(result), null, lasting);
    }

    /** Whether a reference can be had without taking a count. */
    private static boolean isAtHand(Term term) {
        Local local = Terms.localNamedBy(term);
        if (local != null) {
            return !local.ref() && !local.addressed() && !Layouts.livesInCell(local);
        }
        return term instanceof Term.Constant || term instanceof Term.Text;
    }

    Instruction isVariant(Term.IsVariant test) {
        EnumType.Variant variant = test.variant();
        EnumType type = variant.owner();
        Instruction value = body.terms.glimpse(test.operand());
        body.at(test.span());
        Instruction index = code.constant(variant.index());
        Instruction known = tags.get(value);
        if (known != null) {
            return code.pure(Op.EQ, known, index);
        }
        if (!type.counted() || Layouts.isNull(variant)) {
            return code.pure(Op.EQ, value, type.counted() ? code.constant(0) : index);
        }
        if (!Layouts.isTagged(type)) {
            return code.pure(Op.NE, value, code.constant(0));
        }
        return code.pure(Op.EQ, tag(value, type), index);
    }

    /**
     * If a condition opens by testing which variant a fixed variable is, reads its tag now, for the rest of a chain of
     * tests. The chain then compares one word with constants, and can become a jump table.
     *
     * @param subjects gains the variable's value, until {@link #forgetTags} is given it
     */
    void readTagFor(Term condition, List<Instruction> subjects) {
        if (condition instanceof Term.Logical logical) {
            readTagFor(logical.operands().getFirst(), subjects);
        } else if (condition instanceof Term.IsVariant(Term operand, EnumType.Variant variant, Span span)
                && variant.owner().counted()
                && Layouts.isTagged(variant.owner())
                && operand instanceof Term.Read(Place.OfLocal(Local local), Span _)
                && body.locals.locate(local) instanceof Location.Fixed fixed
                && !fixed.value().op().isFloating()
                && !tags.containsKey(fixed.value())) {
            body.at(span);
            tags.put(fixed.value(), tag(fixed.value(), variant.owner()));
            subjects.add(fixed.value());
        }
    }

    void forgetTags(List<Instruction> subjects) {
        for (Instruction subject : subjects) {
            tags.remove(subject);
        }
    }

    private Instruction tag(Instruction value, EnumType type) {
        EnumType.Variant none = type.nullVariant();
        if (none == null) {
            return code.load(Width.I64, Alias.IMMUTABLE, value, Layouts.TAG);
        }
        Variable tag = new Variable(ValueType.I64);
        Block present = code.newBlock();
        Block join = code.newBlock();
        code.write(tag, code.constant(none.index()));
        code.branch(code.pure(Op.NE, value, code.constant(0)), present, join);
        code.switchTo(present);
        code.write(tag, code.load(Width.I64, Alias.IMMUTABLE, value, Layouts.TAG));
        code.jump(join);
        code.switchTo(join);
        return code.read(tag);
    }
}
