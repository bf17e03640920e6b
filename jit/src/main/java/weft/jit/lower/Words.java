package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.Convention;
import weft.jit.arm64.machine.Locations;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.source.CompileError;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers instruction words. Each run of them finds the routine's arguments in their registers. */
final class Words {
    private final BodyLowering body;
    private final Builder code;
    private final Variable answer;

    Words(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
        answer = new Variable(body.routine.type().result() == Primitive.F64 ? ValueType.F64 : ValueType.I64);
    }

    void emit(List<Step> steps) {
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
        code.write(answer, code.emit(answer.type(), words, arguments.toArray(new Instruction[0])));
    }

    /** What the latest run left in the result register. */
    Instruction answer() {
        Type type = body.routine.type().result();
        Instruction word = code.read(answer);
        return type.counted() ? code.adopt(word) : Arithmetic.fromForeign(code, word, type);
    }

    void emitNaked(Step.Block block) {
        if (!block.isOnlyWords()) {
            throw new CompileError(body.routine.span(), "a naked function can hold only instruction words");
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
                    body.at(word.span());
                }
                Routine target = word.target();
                words.add(new Detail.Word(word.word(), target == null ? null : body.registry.code(target)));
            }
        }
        return words;
    }
}
