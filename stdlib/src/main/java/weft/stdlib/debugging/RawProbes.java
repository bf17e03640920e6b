package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Intrinsic;
import weft.jit.abi.LibraryName;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Body;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Puts a probe before each of the library's loads, stores and copies at a raw address. The observer works out whether the
 * address is in an object that tasks share.
 */
final class RawProbes extends Rewrite {
    /** The bytes that a call reads or writes, in terms of its arguments. */
    private record Extent(Term start, Term count, Access kind) {}

    /** The functions that it looks for, apart from those that the compiler knows. */
    enum Known implements LibraryName.OfFunction {
        MUTEX_ACQUIRE("rt.RawMutex.acquire", "fn(self)"),
        SWAP_SHARED("rt.swap_shared", "fn(uptr, uptr) -> uptr");

        private final String symbol;
        private final String signature;

        Known(String symbol, String signature) {
            this.symbol = symbol;
            this.signature = signature;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        @Override
        public String signature() {
            return signature;
        }
    }

    private final Probes probes;

    RawProbes(Probes probes) {
        this.probes = probes;
    }

    /**
     * Turns detection off inside a function that takes a mutex, as a {@code Reader}'s do. The mutex protects that
     * function's data, but must not count as ordering the program's accesses.
     */
    @Override
    public Body body(Body original) {
        Body body = super.body(original);
        List<Span> acquisitions = new ArrayList<>();
        Walk.terms(body.block(), term -> {
            if (term instanceof Term.Call call && call.calls(Known.MUTEX_ACQUIRE)) {
                acquisitions.add(call.span());
            }
        });
        if (acquisitions.isEmpty()) {
            return body;
        }
        Span span = acquisitions.getFirst();
        Step.Block leave = new Step.Block(List.of(probes.call(Probe.PRIVATE_LOCK, span, Probes.number(-1, span))));
        List<Step> steps = List.of(
                probes.call(Probe.PRIVATE_LOCK, span, Probes.number(1, span)),
                new Step.CleanUp(leave, leave, false, span),
                body.block());
        return new Body(body.routine(), body.parameters(), body.captures(), new Step.Block(steps));
    }

    @Override
    protected Term term(Term term) {
        Term copy = super.term(term);
        if (!(copy instanceof Term.Call call) || extents(call).isEmpty()) {
            return copy;
        }
        Span span = call.span();
        List<Step> steps = new ArrayList<>();
        List<Term> arguments = new ArrayList<>();
        call.arguments().forEach(argument -> arguments.add(Probes.hold(argument, steps)));
        Term.Call held = new Term.Call(call.routine(), arguments, span);
        for (Extent extent : extents(held)) {
            steps.add(probes.bytes(extent.start(), extent.count(), extent.kind(), span));
        }
        return new Term.Sequence(steps, held, span);
    }

    private static List<Extent> extents(Term.Call call) {
        Routine routine = call.routine();
        List<Term> given = call.arguments();
        if (routine.isMethodOf(RuntimeClass.PTR)) {
            return switch (routine.name()) {
                case "at" -> value(element(call, call.type()), call.type(), Access.READ);
                case "put" ->
                    value(element(call, given.get(2).type()), given.get(2).type(), Access.WRITE);
                default -> List.of();
            };
        }
        if (call.intrinsic() == Intrinsic.PEEK) {
            return value(given.get(0), call.type(), Access.READ);
        }
        if (call.intrinsic() == Intrinsic.POKE || call.intrinsic() == Intrinsic.SWAP_ATOMIC) {
            return value(given.get(0), given.get(1).type(), Access.WRITE);
        }
        if (call.calls(RuntimeFunction.LOAD_REFERENCE)) {
            return value(given.get(0), Primitive.UPTR, Access.READ);
        }
        if (call.calls(Known.SWAP_SHARED)) {
            return value(given.get(0), Primitive.UPTR, Access.WRITE);
        }
        if (call.calls(RuntimeFunction.SWAP_REFERENCE)) {
            return value(given.get(1), Primitive.UPTR, Access.WRITE);
        }
        return switch (routine.is(Routine.Trait.EXTERN) ? routine.name() : "") {
            case "memcpy", "memmove" -> List.of(byteRange(call, 1, Access.READ), byteRange(call, 0, Access.WRITE));
            case "memcmp" -> List.of(byteRange(call, 0, Access.READ), byteRange(call, 1, Access.READ));
            case "memchr" -> List.of(byteRange(call, 0, Access.READ));
            case "memset" -> List.of(byteRange(call, 0, Access.WRITE));
            default -> List.of();
        };
    }

    private static List<Extent> value(Term address, Type type, Access kind) {
        return List.of(new Extent(address, Probes.number(type.size(), address.span()), kind));
    }

    /** For the C functions whose last argument is a count of bytes. */
    private static Extent byteRange(Term.Call call, int address, Access kind) {
        return new Extent(call.arguments().get(address), call.arguments().getLast(), kind);
    }

    private static Term element(Term.Call call, Type type) {
        Span span = call.span();
        Term first = new Term.Convert(call.arguments().get(0), Primitive.I64, span);
        Term offset = new Term.Binary(
                Operator.MULTIPLY, call.arguments().get(1), Probes.number(type.size(), span), Primitive.I64, span);
        return new Term.Binary(Operator.ADD, first, offset, Primitive.I64, span);
    }
}
