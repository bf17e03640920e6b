package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Instruction;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Lowers the terms that make objects. */
final class Creations {
    private final BodyLowering body;
    private final Builder code;

    Creations(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    Operand instance(Term.New term) {
        ClassType type = term.type();
        body.at(term.span());
        return fresh(body.guarded().newObject(body.registry.type(type), Layouts.classShape(type, body.program)), type);
    }

    Operand array(Term.NewArray term) {
        return allocateArray(term.type(), body.terms.value(term.length()), term.span());
    }

    /** The array comes first, so that a long literal holds one element at a time. */
    Operand arrayOf(Term.ArrayOf term) {
        Type type = term.type().element();
        Operand array = allocateArray(term.type(), code.constant(term.elements().size()), term.span());
        Alias alias = Alias.element(type.symbol());
        int offset = Abi.ARRAY_ELEMENTS.bytes;
        for (Term element : term.elements()) {
            Instruction value = body.terms.take(body.terms.evaluate(element), type);
            if (type != Primitive.VOID) {
                // Nobody else can reach the array yet, and the slot is empty.
                code.store(Layouts.width(type), alias, array.value(), offset, value);
            }
            offset += type.size();
        }
        return array;
    }

    private Operand allocateArray(ArrayType type, Instruction length, Span span) {
        body.at(span);
        Instruction word =
                body.calls.runtime(RuntimeFunction.ALLOCATE_ARRAY, code.address(body.registry.type(type)), length);
        return fresh(code.adopt(word), type);
    }

    Operand variant(Term.MakeVariant term) {
        EnumType.Variant variant = term.variant();
        if (!variant.owner().counted()) {
            return Operand.lasting(code.constant(variant.index()));
        }
        if (Layouts.isNull(variant)) {
            return Operand.lasting(code.constant(0));
        }
        if (variant.payload().isEmpty()) {
            return Operand.lasting(code.address(body.registry.mention(new Entity.BareVariant(variant))));
        }
        List<Operand> words = new ArrayList<>();
        if (Layouts.isTagged(variant.owner())) {
            words.add(Operand.lasting(code.constant(variant.index())));
        }
        for (Term part : term.payload()) {
            words.add(body.terms.evaluate(part));
        }
        return make(new Entity.VariantDescriptor(variant), Layouts.variantShape(variant), words, term);
    }

    Operand closure(Term.Closure term) {
        Body closure = term.body();
        if (closure.captures().isEmpty()) {
            return Operand.lasting(code.address(body.registry.mention(new Entity.BareClosure(closure))));
        }
        List<Operand> words = new ArrayList<>();
        words.add(Operand.lasting(code.address(body.registry.mention(new Entity.ClosureCode(closure)))));
        for (Local capture : closure.captures()) {
            body.locals.capture(capture, words);
        }
        return make(new Entity.ClosureDescriptor(closure), Layouts.closureShape(closure), words, term);
    }

    /** The fields get their counts only once the object exists, so running out of memory has nothing to undo. */
    private Operand make(Entity descriptor, Detail.Shape shape, List<Operand> words, Term term) {
        Instruction[] values = new Instruction[words.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = words.get(i).value();
        }
        body.at(term.span());
        Instruction object = body.guarded().make(body.registry.mention(descriptor), shape, values);
        for (int i = values.length - 1; i >= 0; i--) {
            if (shape.fields().get(i).counted()) {
                body.terms.take(words.get(i));
            }
        }
        return fresh(object, term.type());
    }

    private Operand fresh(Instruction object, Type type) {
        body.checks.assumeNotNull(object);
        return body.terms.hold(object, type);
    }
}
