package weft.jit.lower;

import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.emit.CallTargets;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.InstructionWords;
import weft.jit.lower.emit.Interruptions;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.steps.Returns;
import weft.jit.lower.steps.Steps;
import weft.jit.lower.storage.Cells;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.storage.Globals;
import weft.jit.lower.storage.Locals;
import weft.jit.lower.storage.Storage;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.lower.terms.Allocations;
import weft.jit.lower.terms.Arithmetic;
import weft.jit.lower.terms.Calls;
import weft.jit.lower.terms.Casts;
import weft.jit.lower.terms.Conditions;
import weft.jit.lower.terms.Evaluator;
import weft.jit.lower.terms.Intrinsics;
import weft.jit.lower.terms.Payloads;
import weft.jit.lower.terms.Places;
import weft.jit.lower.terms.Sequences;
import weft.jit.lower.terms.Structs;
import weft.jit.lower.terms.Terms;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;

/**
 * Lowers one routine. It makes the parts of lowering, gives each the others that it uses, and runs them over the body.
 */
final class FunctionLowering {
    private final Builder code;
    private final Positions positions;
    private final CleanUpStack cleanUps;
    private final Checks checks;
    private final InstructionWords instructionWords;
    private final Locals locals;
    private final Returns returns;
    private final Terms terms;
    private final Steps steps;

    private FunctionLowering(Program program, SymbolTable symbols, Routine routine) {
        code = new Builder(Prototypes.of(routine));
        Interruptions interruptions = new Interruptions(routine);
        positions = new Positions(code, routine);
        cleanUps = new CleanUpStack(code);
        LargeValues largeValues = new LargeValues(code, symbols, cleanUps);
        Ownership ownership = new Ownership(code, cleanUps, largeValues);
        CallEmitter emitter = new CallEmitter(code, routine, program, symbols, interruptions, cleanUps, largeValues);
        CallTargets targets = new CallTargets(code, program, symbols, emitter);
        checks = new Checks(code, routine, symbols, interruptions, cleanUps, emitter);
        instructionWords = new InstructionWords(code, routine, symbols, positions);

        EnumForms forms = new EnumForms(code, symbols, cleanUps, ownership, interruptions.ofRuntimeCall());
        Storage storage = new Storage(code, ownership, largeValues, emitter, forms);
        Cells cells = new Cells(code, ownership, emitter, storage);
        locals = new Locals(code, cleanUps, ownership, largeValues, storage, forms, cells);
        Globals globals = new Globals(code, routine, symbols, checks, storage);

        Evaluator inner = new InnerTerms();
        Places places = new Places(code, positions, checks, storage, locals, globals, inner);
        Arithmetic arithmetic = new Arithmetic(code, positions, checks, inner);
        Casts casts = new Casts(code, symbols, positions, emitter, checks, forms, inner, arithmetic);
        Payloads payloads = new Payloads(code, positions, storage, forms, inner);
        Structs structs = new Structs(code, positions, ownership, largeValues, storage, forms, inner);
        Conditions conditions = new Conditions(code, positions, cleanUps, ownership, inner);
        Intrinsics intrinsics =
                new Intrinsics(code, program, symbols, positions, ownership, storage, forms, cells, structs, inner);
        Calls calls =
                new Calls(code, program, positions, interruptions, ownership, emitter, targets, checks, inner, places);
        Allocations allocations = new Allocations(
                code, program, symbols, positions, ownership, emitter, checks, storage, forms, locals, inner);
        Sequences sequences = new Sequences(locals, inner, this::innerBlock, places);
        terms = new Terms(
                code,
                symbols,
                targets,
                instructionWords,
                places,
                arithmetic,
                casts,
                payloads,
                structs,
                conditions,
                intrinsics,
                calls,
                allocations,
                sequences);

        returns = new Returns(
                code, routine, positions, cleanUps, ownership, largeValues, instructionWords, locals, terms);
        steps = new Steps(
                code,
                routine,
                positions,
                interruptions,
                cleanUps,
                largeValues,
                emitter,
                checks,
                instructionWords,
                locals,
                terms,
                places,
                conditions,
                returns);
    }

    static Function lower(Program program, SymbolTable symbols, Body body) {
        return new FunctionLowering(program, symbols, body.routine()).lower(body);
    }

    private Function lower(Body body) {
        positions.at(body.routine().span());
        code.function().setPosition(code.position());
        if (body.routine().is(Routine.Trait.NAKED)) {
            instructionWords.emitNaked(body.block());
            return code.finish();
        }
        if (hasReceiver(body)) {
            checks.assumeNotNull(code.parameter(0));
        }
        locals.bindParameters(body);
        steps.block(body.block());
        cleanUps.popTo(0);
        returns.finish();
        return code.finish();
    }

    /** Callers check the receiver of a class's or an array's method. A null string or enum is a value like another. */
    private static boolean hasReceiver(Body body) {
        if (body.parameters().isEmpty() || body.routine().is(Routine.Trait.CLOSURE)) {
            return false;
        }
        Local first = body.parameters().getFirst();
        return first.name().equals("self") && (first.type() instanceof ClassType || first.type() instanceof ArrayType);
    }

    /** A term can contain a block, but the part that lowers it is made before {@link #steps} is. */
    private void innerBlock(Step.Block block) {
        steps.block(block);
    }

    /** Likewise, the parts that {@link #terms} is made from reach it through this. */
    private final class InnerTerms implements Evaluator {
        @Override
        public Operand evaluate(Term term) {
            return terms.evaluate(term);
        }

        @Override
        public List<Instruction> borrowLeaves(Term term) {
            return terms.borrowLeaves(term);
        }
    }
}
