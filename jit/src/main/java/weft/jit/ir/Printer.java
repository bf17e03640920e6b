package weft.jit.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes the text form, which {@link Parser} reads.
 *
 * <pre>
 * function norm(ref) -> f64 inline
 * b0:
 *   v0:ref = parameter [0]
 *   v1:f64 = load v0 [16 f64 field Point.x]
 *   v2 = call $scale v1, 2.0, &#64;table interruptible -> b1, b2
 * </pre>
 *
 * An instruction is its result, operation, {@code $symbol}, operands, bracketed immediate and detail, marks and
 * successors. Constants, {@code @addresses} and {@code context} are written where they are used. Values and blocks
 * are numbered as they appear, so equal functions print alike.
 */
public final class Printer {
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder positionTable = new StringBuilder();
    private final Map<Position, Integer> positions = new HashMap<>();
    private final boolean withPositions;
    private final int[] valueNames;
    private final int[] blockNames;

    private Printer(Function function, boolean withPositions) {
        this.withPositions = withPositions;
        valueNames = new int[function.instructionLimit()];
        blockNames = new int[function.blockLimit()];
        int values = 0;
        int blocks = 0;
        for (Block block : function.blocks()) {
            blockNames[block.id()] = blocks++;
            for (List<Instruction> part : List.of(block.phis(), block.instructions())) {
                for (Instruction instruction : part) {
                    if (instruction.type() != ValueType.VOID) {
                        valueNames[instruction.id()] = values++;
                    }
                }
            }
        }
    }

    /** The text for people, without source positions. */
    public static String print(Function function) {
        return new Printer(function, false).write(function);
    }

    /** The whole function: a numbered table of source positions comes first, and {@code at N} refers to it. */
    public static String printWithPositions(Function function) {
        return new Printer(function, true).write(function);
    }

    /** The words that {@link #print} would now use for parts of the function. */
    public static Names namesIn(Function function) {
        return new Printer(function, false).new Names();
    }

    /** Lets a message point into a function's text. */
    public final class Names {
        private Names() {}

        public String of(Instruction value) {
            text.setLength(0);
            writeValue(value);
            return text.toString();
        }

        public String lineOf(Instruction instruction) {
            text.setLength(0);
            write(instruction, instruction.block());
            return text.toString().strip();
        }
    }

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private String write(Function function) {
        text.append("function ").append(quoted(function.symbol())).append('(');
        writeTypes(function.parameterTypes());
        text.append(function.resultTypes().isEmpty() ? ") -> void" : ") -> ");
        writeTypes(function.resultTypes());
        for (Function.Flag flag : function.flags()) {
            text.append(' ').append(spelling(flag));
        }
        if (function.nakedStackBytes() != 0) {
            text.append(" uses ").append(function.nakedStackBytes());
        }
        endLine(function.position());
        for (Block block : function.blocks()) {
            text.append('b').append(blockNames[block.id()]).append(block.isCold() ? ": cold\n" : ":\n");
            for (List<Instruction> part : List.of(block.phis(), block.instructions())) {
                for (Instruction instruction : part) {
                    write(instruction, block);
                }
            }
        }
        return positionTable.append(text).toString();
    }

    private void writeTypes(List<ValueType> types) {
        for (int i = 0; i < types.size(); i++) {
            text.append(i > 0 ? ", " : "").append(spelling(types.get(i)));
        }
    }

    private void write(Instruction instruction, Block block) {
        text.append("  ");
        if (instruction.type() != ValueType.VOID) {
            writeValue(instruction);
            text.append(instruction.type() == ValueType.I64 ? "" : ":" + spelling(instruction.type()));
            text.append(" = ");
        }
        text.append(spelling(instruction.op()));
        if (instruction.hasSymbol()) {
            text.append(" $").append(quoted(instruction.symbol()));
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            text.append(i > 0 ? ", " : " ");
            if (instruction.op() == Op.PHI && i < block.predecessorCount()) {
                text.append('b').append(blockNames[block.predecessor(i).id()]).append(' ');
            }
            writeValue(instruction.operand(i));
        }
        writeDetail(instruction);
        if (instruction.hint() != Hint.NONE) {
            text.append(' ').append(spelling(instruction.hint()));
        }
        if (instruction.interruption() != Interruption.NONE) {
            text.append(' ').append(instruction.interruption().word());
        }
        for (int i = 0; instruction.op() != Op.PHI && instruction == block.last() && i < block.successorCount(); i++) {
            text.append(i > 0 ? ", b" : " -> b")
                    .append(blockNames[block.successor(i).id()]);
        }
        endLine(instruction.position());
    }

    private void writeValue(Instruction value) {
        if (value.op() == Op.ADDRESS) {
            text.append('@').append(quoted(value.symbol()));
        } else if (value.op() == Op.CONTEXT) {
            text.append("context");
        } else if (!value.isConstant()) {
            text.append('v').append(valueNames[value.id()]);
        } else if (value.type() == ValueType.I64) {
            text.append(value.immediate());
        } else if (Double.isFinite(Double.longBitsToDouble(value.immediate()))) {
            text.append(Double.longBitsToDouble(value.immediate()));
        } else {
            text.append('#').append(Long.toHexString(value.immediate()));
        }
    }

    private void writeDetail(Instruction instruction) {
        switch (instruction.detail()) {
            case null -> {
                if (instruction.immediate() != 0 || instruction.op() == Op.PARAMETER || instruction.op() == Op.RESULT) {
                    text.append(" [").append(instruction.immediate()).append(']');
                }
            }
            case Detail.Access access -> writeAccess(instruction, access);
            case Detail.Result result ->
                text.append(" [").append(spelling(result)).append(']');
            case Detail.Results results -> {
                text.append(" [");
                writeTypes(results.types());
                text.append(']');
            }
            case Detail.Shape shape -> {
                text.append(" [").append(shape.size());
                text.append(shape.declared() ? " declared" : "").append(shape.disposes() ? " disposes" : "");
                for (Detail.Field field : shape.fields()) {
                    text.append(", ").append(field.offset()).append(' ').append(spelling(field.width()));
                    text.append(field.counted() ? " counted" : "");
                }
                text.append(']');
            }
            case Detail.Cases cases -> text.append(' ').append(cases.values());
            case Detail.Code code -> {
                String separator = "";
                text.append(" [");
                for (Detail.Word word : code.words()) {
                    text.append(separator).append(Integer.toHexString(word.bits()));
                    text.append(word.symbol() == null ? "" : " $" + quoted(word.symbol()));
                    separator = ", ";
                }
                text.append(']');
            }
        }
    }

    private void writeAccess(Instruction instruction, Detail.Access access) {
        text.append(" [");
        if (instruction.op().isAtomic() || instruction.op() == Op.FENCE) {
            text.append(spelling(access.width())).append(' ').append(spelling(access.order()));
        } else {
            text.append(instruction.immediate()).append(' ').append(spelling(access.width()));
            text.append(access.alias().fixed() && access.alias().kind() != Alias.Kind.IMMUTABLE ? " fixed " : " ");
            text.append(spelling(access.alias().kind()));
            text.append(
                    access.alias().name().isEmpty()
                            ? ""
                            : " " + quoted(access.alias().name()));
        }
        text.append(']');
    }

    private void endLine(Position position) {
        if (withPositions && position.line() != 0) {
            text.append(" at ").append(numberOf(position));
        }
        text.append('\n');
    }

    private int numberOf(Position position) {
        Integer known = positions.get(position);
        if (known != null) {
            return known;
        }
        String caller = position.inlinedAt() == null ? "" : " at " + numberOf(position.inlinedAt());
        int number = positions.size();
        positions.put(position, number);
        positionTable
                .append("position ")
                .append(quoted(position.file()))
                .append(' ')
                .append(position.line());
        positionTable.append(' ').append(quoted(position.function())).append(position.library() ? " library" : "");
        positionTable.append(caller).append('\n');
        return number;
    }

    private static String quoted(String name) {
        boolean plain = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            plain &= !Tokens.endsWord(name.charAt(i));
        }
        return plain
                ? name
                : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
