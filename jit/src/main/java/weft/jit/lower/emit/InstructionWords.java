package weft.jit.lower.emit;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.Convention;
import weft.jit.arm64.machine.Locations;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.source.CompileError;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers instruction words. Each run of them finds the routine's arguments in their registers. */
public final class InstructionWords {
    private final Builder code;
    private final Routine routine;
    private final SymbolTable symbols;
    private final Positions positions;
    private final Variable result;

    public InstructionWords(Builder code, Routine routine, SymbolTable symbols, Positions positions) {
        this.code = code;
        this.routine = routine;
        this.symbols = symbols;
        this.positions = positions;
        result = new Variable(routine.type().result() == Primitive.F64 ? ValueType.F64 : ValueType.I64);
    }

    public void emit(List<Step> steps) {
        List<Detail.Word> words = collect(steps, new ArrayList<>());
        if (words.isEmpty()) {
            return;
        }
        List<Instruction> arguments = new ArrayList<>();
        Convention convention = new Convention();
        for (int i = 0; i < code.function().parameterTypes().size(); i++) {
            if (Locations.isRegister(convention.next(code.parameter(i).type() == ValueType.F64))) {
                arguments.add(code.parameter(i));
            }
        }
        code.write(result, code.emit(result.type(), words, arguments.toArray(new Instruction[0])));
    }

    /** What the latest run left in the result register. */
    public Instruction result() {
        Type type = routine.type().result();
        if (Scalars.isCompound(type)) {
            throw new CompileError(
                    routine.span(), "instruction words cannot answer " + type, "fill in a ref parameter");
        }
        Instruction word = code.read(result);
        return type.counted() ? code.adopt(word) : CallEmitter.fromForeign(code, word, type);
    }

    public void emitNaked(Step.Block block) {
        if (!block.isOnlyWords()) {
            throw new CompileError(routine.span(), "a naked function can hold only instruction words");
        }
        code.emit(ValueType.VOID, collect(block.steps(), new ArrayList<>()));
        code.unreachable();
    }

    private List<Detail.Word> collect(List<Step> steps, List<Detail.Word> words) {
        for (Step step : steps) {
            if (step instanceof Step.Block block) {
                collect(block.steps(), words);
            } else if (step instanceof Step.Evaluate(Term.Word word)) {
                if (words.isEmpty()) {
                    positions.at(word.span());
                }
                Routine target = word.target();
                words.add(new Detail.Word(word.word(), target == null ? null : symbols.code(target)));
            }
        }
        return words;
    }
}
