package weft.jit.lower.ownership;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;

/** A value that may be assigned many times: one variable of the IR for each of its leaves. */
public record Registers(List<Variable> variables) {
    public static Registers of(List<ValueType> types) {
        List<Variable> variables = new ArrayList<>(types.size());
        for (ValueType type : types) {
            variables.add(new Variable(type));
        }
        return new Registers(variables);
    }

    public List<Instruction> read(Builder code) {
        List<Instruction> values = new ArrayList<>(variables.size());
        for (Variable variable : variables) {
            values.add(code.read(variable));
        }
        return values;
    }

    public void write(Builder code, List<Instruction> values) {
        for (int i = 0; i < variables.size(); i++) {
            code.write(variables.get(i), values.get(i));
        }
    }
}
