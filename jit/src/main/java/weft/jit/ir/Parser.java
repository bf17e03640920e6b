package weft.jit.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the text form that {@link Printer} writes. Malformed text is an {@link IllegalArgumentException}. */
public final class Parser {
    private record PhiInputs(Instruction phi, List<Block> sources) {}

    private final Tokens tokens;
    private final List<Position> positions;
    private final Function function;
    private final Map<String, Block> blocks = new HashMap<>();
    private final Map<String, Instruction> values = new HashMap<>();
    private final Map<String, Instruction> forwardUses = new HashMap<>();
    private final List<PhiInputs> phis = new ArrayList<>();

    private Parser(Tokens tokens, List<Position> positions) {
        this.tokens = tokens;
        this.positions = positions;
        String symbol = tokens.word();
        List<ValueType> parameters = new ArrayList<>();
        tokens.expect('(');
        while (!tokens.accept(')')) {
            parameters.add(ValueType.valueOf(tokens.constantName()));
        }
        tokens.expect("->");
        function = new Function(symbol, parameters, tokens.accept("void") ? List.of() : resultTypes());
    }

    private List<ValueType> resultTypes() {
        List<ValueType> types = new ArrayList<>();
        do {
            types.add(ValueType.valueOf(tokens.constantName()));
        } while (tokens.at("i64") || tokens.at("f64") || tokens.at("ref"));
        return types;
    }

    /** Every function in the text, tidy. */
    public static List<Function> parse(String text) {
        Tokens tokens = new Tokens(text);
        List<Function> functions = new ArrayList<>();
        while (tokens.nextLine()) {
            List<Position> positions = new ArrayList<>();
            while (tokens.nextLine() && tokens.accept("position")) {
                positions.add(new Position(
                        tokens.word(),
                        tokens.integer(),
                        tokens.word(),
                        tokens.accept("library"),
                        tokens.accept("at") ? positions.get(tokens.integer()) : null));
            }
            tokens.expect("function");
            functions.add(new Parser(tokens, positions).function());
        }
        return functions;
    }

    private Function function() {
        while (!tokens.atLineEnd()) {
            if (tokens.accept("at")) {
                function.setPosition(positions.get(tokens.integer()));
            } else if (tokens.accept("uses")) {
                function.setNakedStackBytes(tokens.integer());
            } else {
                function.flags().add(Function.Flag.valueOf(tokens.constantName()));
            }
        }
        while (tokens.nextLine() && tokens.atNumbered('b')) {
            Block block = block();
            tokens.expect(':');
            block.setCold(tokens.accept("cold"));
            do {
                tokens.nextLine();
                instruction(block);
            } while (block.successorCount() == 0
                    && (block.instructions().isEmpty() || !block.last().op().isTerminator()));
        }
        if (!forwardUses.isEmpty()) {
            throw new IllegalArgumentException(function.symbol() + " never defines " + forwardUses.keySet());
        }
        for (PhiInputs inputs : phis) {
            orderByPredecessor(inputs.phi(), inputs.sources());
        }
        function.tidy();
        return function;
    }

    private void orderByPredecessor(Instruction phi, List<Block> sources) {
        List<Block> predecessors = phi.block().predecessors();
        if (sources.size() != predecessors.size() || !sources.containsAll(predecessors)) {
            throw new IllegalArgumentException("a phi of " + function.symbol() + " does not match its predecessors");
        }
        Instruction[] written = phi.operands();
        for (int i = 0; i < written.length; i++) {
            phi.setOperand(i, written[sources.indexOf(predecessors.get(i))]);
        }
    }

    private Block block() {
        String name = tokens.word();
        Block block = blocks.get(name);
        if (block == null) {
            block = function.addBlock();
            blocks.put(name, block);
        }
        return block;
    }

    private void instruction(Block block) {
        String name = "";
        ValueType type = ValueType.VOID;
        if (tokens.atNumbered('v')) {
            name = tokens.word();
            type = tokens.accept(':') ? ValueType.valueOf(tokens.constantName()) : ValueType.I64;
            tokens.expect('=');
        }
        Instruction instruction = block.append(function.create(Op.valueOf(tokens.constantName()), type));
        if (tokens.accept('$')) {
            instruction.setSymbol(tokens.word());
        }
        operands(instruction);
        if (tokens.accept('[')) {
            detail(instruction);
            tokens.expect(']');
        }
        while (!tokens.atLineEnd()) {
            if (tokens.accept("at")) {
                instruction.setPosition(positions.get(tokens.integer()));
            } else if (tokens.accept("->")) {
                while (tokens.atNumbered('b')) {
                    block.addSuccessor(block());
                }
            } else if (!acceptInterruption(instruction)) {
                instruction.setHint(Hint.valueOf(tokens.constantName()));
            }
        }
        if (type != ValueType.VOID) {
            define(name, instruction);
        }
    }

    private void define(String name, Instruction instruction) {
        if (values.put(name, instruction) != null) {
            throw tokens.error(name + " is defined twice");
        }
        Instruction standIn = forwardUses.remove(name);
        if (standIn != null) {
            standIn.replaceWith(instruction);
        }
    }

    private void operands(Instruction instruction) {
        if (instruction.op() == Op.PHI) {
            List<Block> sources = new ArrayList<>();
            while (tokens.atNumbered('b')) {
                sources.add(block());
                instruction.addOperand(value());
            }
            phis.add(new PhiInputs(instruction, sources));
            return;
        }
        while (tokens.atNumbered('v')
                || tokens.atNumber()
                || tokens.at("context")
                || "@#".indexOf(tokens.peek()) >= 0) {
            instruction.addOperand(value());
        }
    }

    private Instruction value() {
        if (tokens.accept('@')) {
            return function.address(tokens.word());
        }
        if (tokens.accept('#')) {
            return function.constant(ValueType.F64, Long.parseUnsignedLong(tokens.word(), 16));
        }
        if (tokens.accept("context")) {
            return function.context();
        }
        if (tokens.atNumber()) {
            String number = tokens.word();
            return number.indexOf('.') >= 0
                    ? function.floatConstant(Double.parseDouble(number))
                    : function.constant(Long.parseLong(number));
        }
        String name = tokens.word();
        Instruction value = values.getOrDefault(name, forwardUses.get(name));
        if (value == null) {
            value = function.create(Op.PHI, ValueType.I64);
            forwardUses.put(name, value);
        }
        return value;
    }

    private void detail(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.NEW || op == Op.MAKE) {
            instruction.setDetail(shape());
        } else if (instruction.type() == ValueType.TUPLE) {
            instruction.setDetail(new Detail.Results(resultTypes()));
        } else if (op.isCall()) {
            instruction.setDetail(Detail.Result.valueOf(tokens.constantName()));
        } else if (op == Op.SWITCH) {
            List<Long> cases = new ArrayList<>();
            while (tokens.atNumber()) {
                cases.add(Long.parseLong(tokens.word()));
            }
            instruction.setDetail(new Detail.Cases(cases));
        } else if (op == Op.EMIT) {
            List<Detail.Word> words = new ArrayList<>();
            while (tokens.peek() != ']') {
                int bits = Integer.parseUnsignedInt(tokens.word(), 16);
                words.add(new Detail.Word(bits, tokens.accept('$') ? tokens.word() : null));
            }
            instruction.setDetail(new Detail.Code(words));
        } else if (op.isAtomic() || op == Op.FENCE) {
            instruction.setDetail(new Detail.Access(width(), Alias.RAW, Order.valueOf(tokens.constantName())));
        } else {
            instruction.setImmediate(Long.parseLong(tokens.word()));
            if (tokens.peek() != ']') {
                instruction.setDetail(new Detail.Access(width(), alias(), Order.RELAXED));
            }
        }
    }

    private Width width() {
        return Width.valueOf(tokens.constantName());
    }

    private Alias alias() {
        boolean fixed = tokens.accept("fixed");
        Alias.Kind kind = Alias.Kind.valueOf(tokens.constantName());
        return new Alias(kind, tokens.peek() == ']' ? "" : tokens.word(), fixed || kind == Alias.Kind.IMMUTABLE);
    }

    private Detail.Shape shape() {
        int size = tokens.integer();
        boolean declared = tokens.accept("declared");
        boolean disposes = tokens.accept("disposes");
        List<Detail.Field> fields = new ArrayList<>();
        while (tokens.atNumber()) {
            fields.add(new Detail.Field(tokens.integer(), width(), tokens.accept("counted")));
        }
        return new Detail.Shape(size, declared, disposes, fields);
    }

    private boolean acceptInterruption(Instruction instruction) {
        for (Interruption interruption : Interruption.values()) {
            if (interruption != Interruption.NONE && tokens.accept(interruption.word())) {
                instruction.setInterruption(interruption);
                return true;
            }
        }
        return false;
    }
}
