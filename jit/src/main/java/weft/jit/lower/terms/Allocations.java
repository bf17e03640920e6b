package weft.jit.lower.terms;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Width;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.EnumLeaves;
import weft.jit.lower.layout.Packing;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.storage.Locals;
import weft.jit.lower.storage.Location;
import weft.jit.lower.storage.Storage;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Type;

/** Lowers the terms that make objects. */
public final class Allocations {
    private final Builder code;
    private final Program program;
    private final SymbolTable symbols;
    private final Positions positions;
    private final Ownership ownership;
    private final CallEmitter emitter;
    private final Checks checks;
    private final Storage storage;
    private final EnumForms forms;
    private final Locals locals;
    private final Evaluator terms;

    public Allocations(
            Builder code,
            Program program,
            SymbolTable symbols,
            Positions positions,
            Ownership ownership,
            CallEmitter emitter,
            Checks checks,
            Storage storage,
            EnumForms forms,
            Locals locals,
            Evaluator terms) {
        this.code = code;
        this.program = program;
        this.symbols = symbols;
        this.positions = positions;
        this.ownership = ownership;
        this.emitter = emitter;
        this.checks = checks;
        this.storage = storage;
        this.forms = forms;
        this.locals = locals;
        this.terms = terms;
    }

    Operand instance(Term.New term) {
        ClassType type = term.type();
        positions.at(term.span());
        return fresh(emitter.newObject(new Entity.TypeDescriptor(type), Shapes.classShape(type, program)), type);
    }

    Operand array(Term.NewArray term) {
        return allocateArray(term.type(), terms.value(term.length()), term.span());
    }

    /** The array is allocated before its elements are evaluated, so that a long literal has one temporary at a time. */
    Operand arrayOf(Term.ArrayOf term) {
        Type type = term.type().element();
        Operand array = allocateArray(term.type(), code.constant(term.elements().size()), term.span());
        Location.Memory slot = new Location.Memory(
                array.value(), Abi.ARRAY_ELEMENTS.bytes, Alias.element(type.symbol()), array.value());
        for (Term element : term.elements()) {
            storage.initialise(slot, type, terms.evaluate(element));
            slot = new Location.Memory(slot.base(), slot.offset() + type.size(), slot.whole(), slot.owner());
        }
        return array;
    }

    private Operand allocateArray(ArrayType type, Instruction length, Span span) {
        positions.at(span);
        Instruction word = emitter.runtime(RuntimeFunction.ALLOCATE_ARRAY, code.address(symbols.type(type)), length);
        return fresh(code.adopt(word), type);
    }

    Operand variant(Term.MakeVariant term) {
        EnumType.Variant variant = term.variant();
        if (!variant.owner().hasPayloads()) {
            return Operand.guaranteed(code.constant(variant.index()));
        }
        List<Operand> payload = new ArrayList<>();
        for (Term part : term.payload()) {
            payload.add(terms.evaluate(part));
        }
        if (EnumLeaves.has(variant.owner())) {
            return forms.inRegisters(variant, payload);
        }
        if (payload.isEmpty()) {
            return forms.withoutPayload(variant);
        }
        positions.at(term.span());
        return make(
                new Entity.VariantDescriptor(variant),
                Shapes.ofVariant(variant),
                forms.fieldsOf(variant, payload),
                term);
    }

    Operand closure(Term.Closure term) {
        Body closure = term.body();
        if (closure.captures().isEmpty()) {
            return Operand.guaranteed(code.address(symbols.mention(new Entity.StaticClosure(closure))));
        }
        List<Operand.Word> words = new ArrayList<>();
        words.add(new Operand.Word(code.address(symbols.mention(new Entity.ClosureCode(closure))), null));
        for (Local capture : closure.captures()) {
            locals.capture(capture, words);
        }
        return make(new Entity.ClosureDescriptor(closure), Shapes.ofClosure(closure), words, term);
    }

    private Operand make(Entity.Descriptor descriptor, Packing packing, List<Operand.Word> words, Term term) {
        positions.at(term.span());
        if (packing.holdsLargeValue()) {
            return fill(fresh(emitter.newObject(descriptor, packing.shape()), term.type()), packing, words);
        }
        Operand object = forms.make(descriptor, packing, words, term.type());
        checks.assumeNotNull(object.value());
        return object;
    }

    /** A large value is copied into its object, which is then made zeroed, and filled in before anything can read it. */
    private Operand fill(Operand object, Packing packing, List<Operand.Word> words) {
        Location.Memory start = storage.at(object.value());
        for (int i = words.size() - 1; i >= 0; i--) {
            Packing.Slot slot = packing.slots().get(i);
            Operand.Word word = words.get(i);
            Type large = slot.large();
            if (large != null) {
                if (slot.owned()) {
                    ownership.consume(word, large);
                }
                storage.store(start.at(slot.offset()), Scalars.leaves(large), List.of(word.value()));
            } else if (slot.owned()) {
                code.store(Width.REF, Alias.RAW, object.value(), slot.offset(), ownership.consume(word));
            } else {
                Width width = slot.width() == Width.REF ? Width.I64 : slot.width();
                code.store(width, Alias.RAW, object.value(), slot.offset(), code.bits(word.value()));
            }
        }
        return object;
    }

    private Operand fresh(Instruction object, Type type) {
        checks.assumeNotNull(object);
        return ownership.own(object, type);
    }
}
