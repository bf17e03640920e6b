package weft.jit.lower.terms;

import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.lower.emit.CallTargets;
import weft.jit.lower.emit.InstructionWords;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Routine;

/** Gives each kind of term to the part that lowers it. */
public final class Terms implements Evaluator {
    private final Builder code;
    private final SymbolTable symbols;
    private final CallTargets targets;
    private final InstructionWords instructionWords;
    private final Places places;
    private final Arithmetic arithmetic;
    private final Casts casts;
    private final Payloads payloads;
    private final Structs structs;
    private final Conditions conditions;
    private final Intrinsics intrinsics;
    private final Calls calls;
    private final Allocations allocations;
    private final Sequences sequences;

    public Terms(
            Builder code,
            SymbolTable symbols,
            CallTargets targets,
            InstructionWords instructionWords,
            Places places,
            Arithmetic arithmetic,
            Casts casts,
            Payloads payloads,
            Structs structs,
            Conditions conditions,
            Intrinsics intrinsics,
            Calls calls,
            Allocations allocations,
            Sequences sequences) {
        this.code = code;
        this.symbols = symbols;
        this.targets = targets;
        this.instructionWords = instructionWords;
        this.places = places;
        this.arithmetic = arithmetic;
        this.casts = casts;
        this.payloads = payloads;
        this.structs = structs;
        this.conditions = conditions;
        this.intrinsics = intrinsics;
        this.calls = calls;
        this.allocations = allocations;
        this.sequences = sequences;
    }

    @Override
    public Operand evaluate(Term term) {
        return switch (term) {
            case Term.Constant constant -> structs.constant(constant.type(), constant.bits());
            case Term.Text text -> Operand.guaranteed(code.address(symbols.text(text.value())));
            case Term.Read read -> places.read(read);
            case Term.Address address -> Operand.guaranteed(places.address(address.place(), address.span()));
            case Term.Entry entry -> Operand.guaranteed(targets.entry(entry));
            case Term.Unary unary -> Operand.guaranteed(arithmetic.unary(unary));
            case Term.Binary binary -> Operand.guaranteed(arithmetic.binary(binary));
            case Term.Logical logical -> Operand.guaranteed(conditions.value(logical));
            case Term.Conditional conditional -> conditions.choose(conditional);
            case Term.Convert convert -> casts.convert(convert);
            case Term.Downcast cast -> casts.downcast(cast);
            case Term.IsInstance test -> Operand.guaranteed(casts.isInstance(test));
            case Term.NonNull nonNull -> casts.nonNull(nonNull);
            case Term.Call call ->
                call.routine().is(Routine.Trait.INTRINSIC) ? intrinsics.expand(call) : calls.direct(call);
            case Term.Dispatch dispatch -> calls.dispatch(dispatch);
            case Term.CallValue call -> calls.closure(call);
            case Term.CallAddress call -> calls.address(call);
            case Term.New creation -> allocations.instance(creation);
            case Term.NewArray creation -> allocations.array(creation);
            case Term.ArrayOf literal -> allocations.arrayOf(literal);
            case Term.MakeVariant creation -> allocations.variant(creation);
            case Term.Closure closure -> allocations.closure(closure);
            case Term.IsVariant test -> Operand.guaranteed(conditions.isVariant(test));
            case Term.Payload payload -> payloads.read(payload);
            case Term.MakeStruct struct -> structs.make(struct);
            case Term.Part part -> structs.part(part);
            case Term.Sequence sequence -> sequences.lower(sequence);
            case Term.Word _ -> {
                instructionWords.emit(List.of(new Step.Evaluate(term)));
                yield Operand.guaranteed(code.constant(0));
            }
            case Term.Reference _ -> throw new IllegalStateException("a ref is only ever an argument");
        };
    }

    @Override
    public List<Instruction> borrowLeaves(Term term) {
        if (!term.type().counted()) {
            return evaluate(term).values();
        }
        return switch (term) {
            case Term.Read read -> places.borrow(read);
            case Term.Convert convert -> borrowLeaves(convert.operand());
            case Term.Payload payload -> payloads.borrow(payload);
            case Term.NonNull nonNull -> casts.borrow(nonNull);
            default -> evaluate(term).values();
        };
    }
}
